package dev.sluice.testkit;

import dev.sluice.SqsBroker;
import dev.sluice.testkit.RecordingEndpoint.Request;
import dev.sluice.testkit.RecordingEndpoint.Response;
import java.net.URI;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** One {@link QueueModel} behind SQS's wire protocol, which fails as a test tells it to. */
public final class FaultySqs implements AutoCloseable {
  private static final JsonMapper JSON = JsonMapper.shared();
  private static final long RECHECK_MILLIS = 20;

  /**
   * One request to the server.
   *
   * @param action such as {@code ReceiveMessage}
   * @param request its JSON body
   */
  public record Call(String action, JsonNode request) {}

  /** Chooses what goes wrong. Called for many requests at once. */
  public interface Faults {
    /** Returns a response that replaces the whole call, which then has no effect. May block. */
    default Optional<Response> call(Call call) throws InterruptedException {
      return Optional.empty();
    }

    /**
     * Returns the error code with which one entry of a batch fails, with no effect.
     *
     * @param subject the body in a send, and else the message id
     */
    default Optional<String> entry(Call call, String subject) {
      return Optional.empty();
    }

    /** Returns whether the call takes effect but its reply is lost. */
    default boolean losesReply(Call call) {
      return false;
    }
  }

  private final String name;
  private final QueueModel queue;
  private final Faults faults;
  private final long origin = System.nanoTime();
  private final List<Call> calls = new CopyOnWriteArrayList<>();
  private final RecordingEndpoint server;

  private FaultySqs(String name, Faults faults) {
    this.name = name;
    this.queue = new QueueModel(name.endsWith(".fifo"));
    this.faults = faults;
    this.server = RecordingEndpoint.start(this::respond);
  }

  /** Starts a server with one queue, which is FIFO if its name ends in {@code .fifo}. */
  public static FaultySqs start(String queueName, Faults faults) {
    return new FaultySqs(queueName, faults);
  }

  /** Returns an error as SQS writes it, under both of its names. */
  public static Response error(int status, String code) {
    return new Response(
        status,
        Map.of("x-amzn-query-error", code + (status < 500 ? ";Sender" : ";Receiver")),
        JSON.writeValueAsString(
            Map.of("__type", "com.amazonaws.sqs#" + code, "message", "injected")));
  }

  public URI endpoint() {
    return server.url();
  }

  public String queueUrl() {
    return endpoint() + "/000000000000/" + name;
  }

  /** Returns a broker for the server, with dummy credentials. */
  public SqsBroker broker() {
    return Loopback.broker(endpoint());
  }

  /** Adds a message, and returns its id. */
  public synchronized String send(String body, @Nullable String group) {
    notifyAll();
    return queue.send(body, group);
  }

  /** Returns the ids of the messages that have not been deleted. */
  public synchronized List<String> remaining() {
    return queue.messages().stream().map(QueueModel.Stored::id).toList();
  }

  /** Returns the body of each message that has not been deleted, by id, in the order sent. */
  public synchronized Map<String, String> bodies() {
    Map<String, String> bodies = new LinkedHashMap<>();
    queue.messages().forEach(message -> bodies.put(message.id(), message.body()));
    return bodies;
  }

  /** Returns the ids of the messages that cannot be received now. */
  public synchronized List<String> hidden() {
    return queue.messages().stream()
        .filter(message -> message.visibleAt() > now())
        .map(QueueModel.Stored::id)
        .toList();
  }

  /** Returns the requests for an action so far. */
  public List<JsonNode> calls(String action) {
    return calls.stream().filter(call -> call.action().equals(action)).map(Call::request).toList();
  }

  /** Waits until the condition holds of this server. */
  public synchronized void await(Predicate<FaultySqs> condition) throws InterruptedException {
    while (!condition.test(this)) {
      wait(RECHECK_MILLIS);
    }
  }

  private long now() {
    return System.nanoTime() - origin;
  }

  private Response respond(Request request) throws InterruptedException {
    String action = String.valueOf(request.header("X-Amz-Target")).replace("AmazonSQS.", "");
    Call call = new Call(action, JSON.readTree(request.body()));
    calls.add(call);
    Optional<Response> fault = faults.call(call);
    if (fault.isPresent()) {
      return fault.get();
    }
    Response response =
        switch (action) {
          case "ReceiveMessage" -> receive(call.request());
          case "SendMessageBatch", "DeleteMessageBatch", "ChangeMessageVisibilityBatch" ->
              batch(call);
          default -> error(400, "UnsupportedOperation");
        };
    return faults.losesReply(call) ? Response.HANG_UP : response;
  }

  /** Like the real one, a long poll goes on taking messages after its client has gone. */
  private synchronized Response receive(JsonNode request) throws InterruptedException {
    long until = now() + Duration.ofSeconds(request.path("WaitTimeSeconds").asInt(0)).toNanos();
    int count = request.path("MaxNumberOfMessages").asInt(1);
    int visibility = request.path("VisibilityTimeout").asInt(QueueModel.DEFAULT_VISIBILITY_SECONDS);
    List<QueueModel.Stored> taken = queue.receive(count, visibility, now());
    while (taken.isEmpty() && now() < until) {
      wait(RECHECK_MILLIS);
      taken = queue.receive(count, visibility, now());
    }
    ObjectNode reply = JSON.createObjectNode();
    for (QueueModel.Stored message : taken) {
      ObjectNode attributes =
          reply
              .withArray("Messages")
              .addObject()
              .put("MessageId", message.id())
              .put("ReceiptHandle", message.receipt())
              .put("Body", message.body())
              .put("MD5OfBody", Digests.ofBody(message.body()))
              .putObject("Attributes")
              .put("ApproximateReceiveCount", Integer.toString(message.receiveCount()));
      if (message.group() != null) {
        attributes.put("MessageGroupId", message.group());
      }
    }
    return Response.json(reply.toString());
  }

  private synchronized Response batch(Call call) {
    ObjectNode reply = JSON.createObjectNode();
    for (JsonNode entry : call.request().path("Entries")) {
      ObjectNode result = JSON.createObjectNode().put("Id", entry.path("Id").asString());
      String subject =
          entry.has("MessageBody")
              ? entry.path("MessageBody").asString()
              : QueueModel.idOf(entry.path("ReceiptHandle").asString());
      Optional<String> code = faults.entry(call, subject);
      if (code.isEmpty() && !apply(entry, result)) {
        code = Optional.of("ReceiptHandleIsInvalid");
      }
      code.ifPresent(
          text -> result.put("Code", text).put("SenderFault", !text.startsWith("Internal")));
      // As with SQS, a list that would be empty is left out.
      reply.withArray(code.isEmpty() ? "Successful" : "Failed").add(result);
    }
    notifyAll();
    return Response.json(reply.toString());
  }

  private boolean apply(JsonNode entry, ObjectNode result) {
    if (entry.has("MessageBody")) {
      String body = entry.path("MessageBody").asString();
      result
          .put("MessageId", queue.send(body, entry.path("MessageGroupId").stringValue(null)))
          .put("MD5OfMessageBody", Digests.ofBody(body))
          .put("MD5OfMessageAttributes", Digests.ofAttributes(entry.path("MessageAttributes")));
      return true;
    }
    String receipt = entry.path("ReceiptHandle").asString();
    return entry.has("VisibilityTimeout")
        ? queue.changeVisibility(receipt, entry.path("VisibilityTimeout").asInt(), now())
        : queue.delete(receipt, now());
  }

  @Override
  public void close() {
    server.close();
  }
}
