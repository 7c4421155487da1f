package dev.sluice.cli.dlq;

import dev.sluice.cli.output.Progress;
import java.util.List;
import java.util.stream.Stream;

/** Counts what a pass meets and does, and tells the user as it goes. */
public final class Tally implements Store.Listener {
  /** A file of the wrong kind would otherwise fill the screen. */
  private static final int MOST_LISTED = 20;

  /** Something that stays where it is, and why. */
  public record Problem(String place, String why) {}

  /** One kind of problem: how many there were, and the first few. */
  public record Problems(long count, List<Problem> first) {
    static final Problems NONE = new Problems(0, List.of());

    Problems and(Problem problem) {
      return new Problems(
          count + 1,
          count < MOST_LISTED ? Stream.concat(first.stream(), Stream.of(problem)).toList() : first);
    }
  }

  /**
   * The counts so far.
   *
   * @param read dead letters that were looked at
   * @param matched those that passed the filter
   * @param moved those that were confirmed and removed; in a dry run, that would have been sent
   * @param complete whether the pass covered everything
   */
  public record Totals(
      long read,
      long matched,
      long moved,
      Problems failed,
      Problems unreadable,
      boolean complete) {}

  private final Progress progress;
  private long read;
  private long matched;
  private long moved;
  private Problems failed = Problems.NONE;
  private Problems unreadable = Problems.NONE;
  private boolean complete = true;

  /** Makes an empty tally. */
  public Tally(Progress progress) {
    this.progress = progress;
  }

  /** Returns the counts so far. */
  public Totals totals() {
    return new Totals(read, matched, moved, failed, unreadable, complete);
  }

  @Override
  public void unreadable(String place, String why) {
    unreadable = list(unreadable, new Problem(place, why), "is unreadable, and stays");
  }

  @Override
  public void partial(String why) {
    complete = false;
    notice(why);
  }

  @Override
  public void notice(String text) {
    progress.notice(text);
  }

  void read(boolean matches) {
    read++;
    matched += matches ? 1 : 0;
  }

  void moved(int count) {
    moved += count;
  }

  void failed(Found found, String why) {
    failed = list(failed, new Problem(found.place(), why), "stays");
  }

  void show(Store store) {
    progress.update(
        store.share(),
        "read "
            + read
            + (moved > 0 ? ", done " + moved : "")
            + (failed.count() > 0 ? ", failed " + failed.count() : ""));
  }

  private Problems list(Problems problems, Problem problem, String verdict) {
    if (problems.count() < MOST_LISTED) {
      notice(problem.place() + " " + verdict + ": " + problem.why());
    } else if (problems.count() == MOST_LISTED) {
      notice("more like these are only counted");
    }
    return problems.and(problem);
  }
}
