package dev.sluice.testkit;

import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives a JUnit test a new {@link TestQueue} for each parameter of that type, on one embedded
 * server that the whole run shares. A parameter of type {@link EmbeddedSqs} gets that server.
 *
 * <pre>{@code
 * @ExtendWith(SqsExtension.class)
 * class OrdersTest {
 *   @Test
 *   void shipsAnOrder(TestQueue queue) throws Exception {
 *     assertEquals(Outcome.ack(), queue.deliver(Outgoing.of("order 1"), new OrderHandler()));
 *   }
 * }
 * }</pre>
 */
public final class SqsExtension implements ParameterResolver {
  private static final Namespace NAMESPACE = Namespace.create(SqsExtension.class);
  private static final AtomicLong QUEUES = new AtomicLong();

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    return type == TestQueue.class || type == EmbeddedSqs.class;
  }

  /** JUnit closes what is in a store when its test, its class or the run ends. */
  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    EmbeddedSqs server =
        context
            .getRoot()
            .getStore(NAMESPACE)
            .computeIfAbsent(EmbeddedSqs.class, key -> EmbeddedSqs.start(), EmbeddedSqs.class);
    if (parameter.getParameter().getType() == EmbeddedSqs.class) {
      return server;
    }
    String name =
        "test-" + QUEUES.incrementAndGet() + (parameter.isAnnotated(Fifo.class) ? ".fifo" : "");
    TestQueue queue = new TestQueue(server, name);
    context.getStore(NAMESPACE).put(name, queue);
    return queue;
  }
}
