package dev.sluice.bench.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;

/** Replies in the XML of SNS. */
final class SnsReplies {
  private static final String NAMESPACE = "http://sns.amazonaws.com/doc/2010-03-31/";
  private static final String REQUEST_ID =
      element("RequestId", "f187a3c1-376f-11df-8963-01868b7c937a");

  private SnsReplies() {}

  static FullHttpResponse success(String action, String result) {
    return reply(
        HttpResponseStatus.OK,
        action + "Response",
        element(action + "Result", result) + element("ResponseMetadata", REQUEST_ID));
  }

  static FullHttpResponse error(String code, String message) {
    String error = element("Type", "Sender") + element("Code", code) + element("Message", message);
    return reply(
        HttpResponseStatus.BAD_REQUEST, "ErrorResponse", element("Error", error) + REQUEST_ID);
  }

  private static String element(String name, String content) {
    return "<" + name + ">" + content + "</" + name + ">";
  }

  private static FullHttpResponse reply(HttpResponseStatus status, String root, String content) {
    String xml = "<" + root + " xmlns=\"" + NAMESPACE + "\">" + content + "</" + root + ">";
    FullHttpResponse reply =
        HttpServer.response(status, Unpooled.wrappedBuffer(xml.getBytes(UTF_8)));
    reply.headers().set(HttpHeaderNames.CONTENT_TYPE, "text/xml");
    return reply;
  }
}
