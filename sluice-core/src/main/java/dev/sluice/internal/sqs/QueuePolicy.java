package dev.sluice.internal.sqs;

import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A queue's access policy. */
final class QueuePolicy {
  private static final JsonMapper JSON = JsonMapper.shared();

  private QueuePolicy() {}

  /**
   * Returns the policy with a statement that lets the topic send, or nothing if it has that one.
   */
  static Optional<String> allowing(String policy, String queueArn, String topicArn) {
    ObjectNode statement = JSON.createObjectNode().put("Effect", "Allow");
    statement.putObject("Principal").put("Service", "sns.amazonaws.com");
    statement.put("Action", "sqs:SendMessage").put("Resource", queueArn);
    statement.putObject("Condition").putObject("ArnEquals").put("aws:SourceArn", topicArn);

    ObjectNode document =
        policy.isBlank()
            ? JSON.createObjectNode().put("Version", "2012-10-17")
            : JSON.readValue(policy, ObjectNode.class);
    JsonNode existing = document.path("Statement");
    ArrayNode statements = existing instanceof ArrayNode list ? list : JSON.createArrayNode();
    // A lone statement may stand without a list.
    if (existing.isObject()) {
      statements.add(existing);
    }
    if (statements.valueStream().anyMatch(other -> says(other, statement))) {
      return Optional.empty();
    }
    return Optional.of(document.set("Statement", statements.add(statement)).toString());
  }

  /** AWS may hand an action back in another case. */
  private static boolean says(JsonNode other, ObjectNode statement) {
    return statement
        .propertyStream()
        .allMatch(
            field ->
                field.getKey().equals("Action")
                    ? field.getValue().toString().equalsIgnoreCase(other.path("Action").toString())
                    : field.getValue().equals(other.path(field.getKey())));
  }
}
