package dev.sluice.bench.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** The SNS calls that a publisher makes, answered at once. Messages are booked, and not kept. */
record DestinationTopic(Route route, Deliveries deliveries, Meter meter)
    implements HttpServer.Handler {
  static final String ARN =
      String.join(":", "arn:aws:sns", Addresses.REGION, Addresses.ACCOUNT, "copies");

  @Override
  public void handle(FullHttpRequest request, Consumer<FullHttpResponse> reply) {
    meter.sqsRequest();
    Map<String, List<String>> form =
        new QueryStringDecoder(request.content().toString(UTF_8), /* hasPath= */ false)
            .parameters();
    String action = field(form, "Action");
    reply.accept(
        switch (action) {
          case "PublishBatch" -> publish(batchOf(form));
          case "GetTopicAttributes" ->
              SnsReplies.success(
                  action,
                  "<Attributes><entry><key>TopicArn</key><value>"
                      + ARN
                      + "</value></entry></Attributes>");
          default -> SnsReplies.error("InvalidAction", "Not modelled");
        });
  }

  private FullHttpResponse publish(Batch batch) {
    Optional<String> refusal = batch.refusal(route);
    if (refusal.isPresent()) {
      return SnsReplies.error(refusal.get(), "The batch is outside the limits of SNS");
    }
    var successful = new StringBuilder();
    var failed = new StringBuilder();
    for (Batch.Entry entry : batch.entries()) {
      OptionalInt sequence = deliveries.book(entry.body());
      if (sequence.isPresent()) {
        successful.append(
            member(entry, "<MessageId>" + MessageIds.of(sequence.getAsInt()) + "</MessageId>"));
      } else {
        failed.append(
            member(entry, "<Code>InvalidParameter</Code><SenderFault>true</SenderFault>"));
      }
    }
    return SnsReplies.success(
        "PublishBatch",
        "<Failed>" + failed + "</Failed><Successful>" + successful + "</Successful>");
  }

  private static String member(Batch.Entry entry, String fields) {
    return "<member><Id>" + entry.id() + "</Id>" + fields + "</member>";
  }

  private static Batch batchOf(Map<String, List<String>> form) {
    var entries = new ArrayList<Batch.Entry>();
    while (true) {
      String member = "PublishBatchRequestEntries.member." + (entries.size() + 1);
      String id = field(form, member + ".Id");
      if (id.isEmpty()) {
        return new Batch(entries);
      }
      entries.add(new Batch.Entry(id, field(form, member + ".Message")));
    }
  }

  private static String field(Map<String, List<String>> form, String name) {
    return form.getOrDefault(name, List.of("")).getFirst();
  }
}
