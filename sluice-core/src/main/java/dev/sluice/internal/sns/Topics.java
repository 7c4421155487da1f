package dev.sluice.internal.sns;

import dev.sluice.SluiceException;
import dev.sluice.internal.aws.AwsClients;
import dev.sluice.internal.aws.Client;
import dev.sluice.internal.aws.Resource;
import dev.sluice.internal.publish.Destination;
import java.util.Map;
import software.amazon.awssdk.services.sns.SnsClient;
import software.amazon.awssdk.services.sns.model.InvalidParameterException;
import software.amazon.awssdk.services.sns.model.Topic;

/** Finds, creates and subscribes to topics. */
public final class Topics {
  private static final int DEFAULT_LARGEST_MESSAGE = 256 * 1024;
  private static final String RAW = "RawMessageDelivery";

  private final AwsClients clients;

  public Topics(AwsClients clients) {
    this.clients = clients;
  }

  private Client<SnsClient> clientOf(TopicAddress topic) {
    return clients.sns(topic.resource(), topic.region());
  }

  /** Returns the topic's ARN. */
  public String findOrCreate(TopicAddress topic) {
    if (topic.isArn()) {
      return topic.text();
    }
    // No other attribute is named, since one that differed from an existing topic's would fail.
    Map<String, String> attributes = topic.isFifo() ? Map.of("FifoTopic", "true") : null;
    return clientOf(topic)
        .call(
            "CreateTopic",
            topic.resource(),
            (sns, settings) ->
                sns.createTopic(
                    create ->
                        create
                            .name(topic.text())
                            .attributes(attributes)
                            .overrideConfiguration(settings)))
        .topicArn();
  }

  /** Returns the topic's ARN. A name can be looked up only by listing every topic. */
  public String findExisting(TopicAddress topic) {
    Resource resource = topic.resource();
    if (topic.isArn()) {
      attributes(topic);
      return topic.text();
    }
    return clientOf(topic)
        .call(
            "ListTopics",
            resource,
            (sns, settings) ->
                sns
                    .listTopicsPaginator(list -> list.overrideConfiguration(settings))
                    .topics()
                    .stream()
                    .map(Topic::topicArn)
                    .filter(arn -> arn.endsWith(":" + topic.text()))
                    .findFirst())
        .orElseThrow(
            () ->
                resource.failure(
                    resource + " does not exist: check its name and its region", null));
  }

  public Destination destination(String arn) {
    TopicAddress topic = new TopicAddress(arn);
    String largest = attributes(topic).get("MaximumMessageSize");
    return new TopicDestination(
        clientOf(topic),
        topic,
        largest == null ? DEFAULT_LARGEST_MESSAGE : Integer.parseInt(largest));
  }

  private Map<String, String> attributes(TopicAddress topic) {
    return clientOf(topic)
        .lookUp(
            "GetTopicAttributes",
            topic.resource(),
            (sns, settings) ->
                sns.getTopicAttributes(
                        get -> get.topicArn(topic.text()).overrideConfiguration(settings))
                    .attributes())
        .orElse(Map.of());
  }

  public void subscribe(String topicArn, String queueArn) {
    TopicAddress topic = new TopicAddress(topicArn);
    String subscription;
    try {
      subscription = subscribe(topic, queueArn, Map.of(RAW, "true"));
    } catch (SluiceException.Topic e) {
      // That is how SNS reports a subscription that exists with other attributes.
      if (!(e.getCause() instanceof InvalidParameterException)) {
        throw e;
      }
      subscription = subscribe(topic, queueArn, Map.of());
    }
    String arn = subscription;
    clientOf(topic)
        .call(
            "SetSubscriptionAttributes",
            topic.resource(),
            (sns, settings) ->
                sns.setSubscriptionAttributes(
                    set ->
                        set.subscriptionArn(arn)
                            .attributeName(RAW)
                            .attributeValue("true")
                            .overrideConfiguration(settings)));
  }

  private String subscribe(TopicAddress topic, String queueArn, Map<String, String> attributes) {
    return clientOf(topic)
        .call(
            "Subscribe",
            topic.resource(),
            (sns, settings) ->
                sns.subscribe(
                    subscribe ->
                        subscribe
                            .topicArn(topic.text())
                            .protocol("sqs")
                            .endpoint(queueArn)
                            .attributes(attributes.isEmpty() ? null : attributes)
                            .returnSubscriptionArn(true)
                            .overrideConfiguration(settings)))
        .subscriptionArn();
  }
}
