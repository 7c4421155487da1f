package dev.sluice.bench.standin;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** Replies in the JSON protocol of SQS. */
public final class SqsReplies {
  private SqsReplies() {}

  public static FullHttpResponse encoded(ByteBuf json) {
    return reply(HttpResponseStatus.OK, json);
  }

  public static FullHttpResponse success(Map<String, ?> fields) {
    return encoded(json(fields));
  }

  public static FullHttpResponse batch(
      List<Map<String, ?>> successful, List<Map<String, ?>> failed) {
    return success(
        failed.isEmpty()
            ? Map.of("Successful", successful)
            : Map.of("Successful", successful, "Failed", failed));
  }

  public static FullHttpResponse error(String code, String message) {
    var reply =
        reply(
            HttpResponseStatus.BAD_REQUEST,
            json(Map.of("__type", "com.amazonaws.sqs#" + code, "message", message)));
    reply.headers().set("x-amzn-query-error", code + ";Sender");
    return reply;
  }

  private static ByteBuf json(Map<String, ?> fields) {
    return Unpooled.wrappedBuffer(JsonMapper.shared().writeValueAsBytes(fields));
  }

  private static FullHttpResponse reply(HttpResponseStatus status, ByteBuf json) {
    FullHttpResponse reply = HttpServer.response(status, json);
    reply
        .headers()
        .set(HttpHeaderNames.CONTENT_TYPE, "application/x-amz-json-1.0")
        .set("x-amzn-RequestId", "b6633655-283d-45b4-aee4-4e84e0ae6afa");
    return reply;
  }
}
