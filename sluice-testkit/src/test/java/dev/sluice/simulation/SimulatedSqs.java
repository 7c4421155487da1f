package dev.sluice.simulation;

import static dev.sluice.internal.Time.MILLISECOND;
import static dev.sluice.internal.Time.SECOND;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.Message;
import dev.sluice.internal.engine.Poll;
import dev.sluice.internal.ledger.ReceiptCall;
import dev.sluice.internal.ledger.ReceiptCall.Result;
import dev.sluice.internal.sqs.QueueClient.Received;
import dev.sluice.testkit.QueueModel;
import dev.sluice.testkit.QueueModel.Stored;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** A queue at the far end of a network that delays, drops and repeats. */
final class SimulatedSqs {
  /** The chance of each kind of trouble, a call or an entry. */
  record Trouble(
      double failedCall, double lostReply, double failedEntry, double hang, double duplicate) {
    static final Trouble NONE = new Trouble(0, 0, 0, 0, 0);
  }

  private static final long CALL_DEADLINE = 10 * SECOND;
  private static final long RECHECK = 50 * MILLISECOND;

  final QueueModel queue;
  final List<Poll> polls = new ArrayList<>();
  final List<ReceiptCall> calls = new ArrayList<>();
  Trouble trouble = Trouble.NONE;
  LongSupplier oneWay = () -> 5 * MILLISECOND;

  private final World world;
  private final Set<String> receiptsInCalls = new HashSet<>();

  SimulatedSqs(World world, boolean fifo) {
    this.world = world;
    this.queue = new QueueModel(fifo);
  }

  int requests() {
    return polls.size() + calls.size();
  }

  void receive(Poll poll, int visibility, Consumer<List<Received>> onReply, Runnable onFailure) {
    require(poll.count() >= 1 && poll.count() <= 10, "a receive asks for 1 to 10");
    require(poll.waitSeconds() >= 0 && poll.waitSeconds() <= 20, "a receive waits 0 to 20 s");
    polls.add(poll);
    if (world.chance(trouble.failedCall())) {
      world.clock.after(failureTime(), onFailure);
      return;
    }
    long until = world.clock.now() + poll.waitSeconds() * SECOND;
    world.clock.after(oneWay.getAsLong(), () -> look(poll, visibility, until, onReply, onFailure));
  }

  private void look(
      Poll poll, int visibility, long until, Consumer<List<Received>> onReply, Runnable onFailure) {
    long now = world.clock.now();
    List<Stored> taken =
        world.chance(trouble.duplicate())
            ? queue.receiveDuplicate(visibility, now)
            : queue.receive(poll.count(), visibility, now);
    if (taken.isEmpty() && now < until) {
      world.clock.at(
          Math.min(now + RECHECK, until), () -> look(poll, visibility, until, onReply, onFailure));
    } else if (world.chance(trouble.lostReply())) {
      world.clock.after(failureTime(), onFailure);
    } else {
      List<Received> reply = taken.stream().map(SimulatedSqs::received).toList();
      world.clock.after(oneWay.getAsLong(), () -> onReply.accept(reply));
    }
  }

  private static Received received(Stored stored) {
    byte[] body = stored.body().getBytes(UTF_8);
    return new Received(
        new Message(stored.id(), body, Map.of(), stored.group(), stored.receiveCount()),
        stored.receipt());
  }

  void send(ReceiptCall call, Consumer<List<Result>> onReply) {
    require(!call.entries().isEmpty() && call.entries().size() <= 10, "a batch holds 1 to 10");
    calls.add(call);
    for (ReceiptCall.Entry entry : call.entries()) {
      require(receiptsInCalls.add(entry.receipt()), "one call a receipt at a time");
      if (call.kind() == ReceiptCall.Kind.DELETE) {
        world.promises.deleted(QueueModel.idOf(entry.receipt()));
      }
    }
    Consumer<List<Result>> answer =
        results -> {
          call.entries().forEach(entry -> receiptsInCalls.remove(entry.receipt()));
          onReply.accept(results);
        };
    Runnable silence =
        () -> answer.accept(Collections.nCopies(call.entries().size(), Result.TRY_AGAIN));
    if (world.chance(trouble.failedCall())) {
      world.clock.after(failureTime(), silence);
      return;
    }
    world.clock.after(
        oneWay.getAsLong(),
        () -> {
          List<Result> results = call.entries().stream().map(entry -> apply(call, entry)).toList();
          if (world.chance(trouble.lostReply())) {
            world.clock.after(failureTime(), silence);
          } else {
            world.clock.after(oneWay.getAsLong(), () -> answer.accept(results));
          }
        });
  }

  private Result apply(ReceiptCall call, ReceiptCall.Entry entry) {
    if (world.chance(trouble.failedEntry())) {
      return Result.TRY_AGAIN;
    }
    long now = world.clock.now();
    boolean done =
        call.kind() == ReceiptCall.Kind.DELETE
            ? queue.delete(entry.receipt(), now)
            : queue.changeVisibility(entry.receipt(), entry.seconds(), now);
    return done ? Result.DONE : Result.INVALID;
  }

  private long failureTime() {
    return world.chance(trouble.hang()) ? CALL_DEADLINE : oneWay.getAsLong();
  }

  private static void require(boolean rule, String text) {
    if (!rule) {
      throw new AssertionError("broken rule: " + text);
    }
  }
}
