package dev.sluice.internal.sns;

import dev.sluice.Attribute;
import dev.sluice.internal.aws.Client;
import dev.sluice.internal.aws.Resource;
import dev.sluice.internal.publish.Destination;
import dev.sluice.internal.publish.Entry;
import java.util.ArrayList;
import java.util.List;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.sns.SnsClient;
import software.amazon.awssdk.services.sns.model.MessageAttributeValue;
import software.amazon.awssdk.services.sns.model.PublishBatchRequestEntry;
import software.amazon.awssdk.services.sns.model.PublishBatchResponse;

/** A topic to publish to. */
record TopicDestination(Client<SnsClient> client, TopicAddress topic, int largestMessage)
    implements Destination {
  @Override
  public Resource resource() {
    return topic.resource();
  }

  @Override
  public String action() {
    return "Publish";
  }

  @Override
  public boolean isFifo() {
    return topic.isFifo();
  }

  @Override
  public int largestBatch() {
    return largestMessage;
  }

  @Override
  public List<Answer> send(List<Entry> batch) {
    List<PublishBatchRequestEntry> entries = new ArrayList<>(batch.size());
    for (Entry entry : batch) {
      entries.add(
          PublishBatchRequestEntry.builder()
              .id(Integer.toString(entries.size()))
              .message(entry.body())
              .messageAttributes(entry.attributesAs(TopicDestination::toSdk))
              .messageGroupId(entry.group())
              .messageDeduplicationId(entry.deduplicationId())
              .build());
    }
    PublishBatchResponse reply =
        client
            .sdk()
            .publishBatch(
                request ->
                    request
                        .topicArn(topic.text())
                        .publishBatchRequestEntries(entries)
                        .overrideConfiguration(client.within(Client.CALL_DEADLINE).build()));
    List<Answer> answers = new ArrayList<>(batch.size());
    reply.successful().forEach(each -> answers.add(Answer.done(each.id(), each.messageId())));
    reply
        .failed()
        .forEach(each -> answers.add(Answer.failed(each.id(), each.code(), each.senderFault())));
    return answers;
  }

  private static MessageAttributeValue toSdk(Attribute attribute) {
    MessageAttributeValue.Builder value =
        MessageAttributeValue.builder().dataType(attribute.type());
    return attribute.isBinary()
        ? value.binaryValue(SdkBytes.fromByteArrayUnsafe(attribute.bytes())).build()
        : value.stringValue(attribute.text()).build();
  }
}
