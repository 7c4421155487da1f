package dev.sluice.testkit.promises;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A message that was put on the queue.
 *
 * @param id any name that the test can tell it by
 * @param group its FIFO group, or null on a standard queue
 * @param records what each sink should get for it, in order; no two in a test may be equal
 */
public record Sent(String id, @Nullable String group, List<String> records) {}
