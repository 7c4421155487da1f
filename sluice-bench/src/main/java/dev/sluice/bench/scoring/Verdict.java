package dev.sluice.bench.scoring;

/** Sluice's figure beside its target, both in words. */
public record Verdict(String target, String figure, Status status) {
  public enum Status {
    MET("met"),
    MET_AT_THE_FLOOR("met, by the bare loop's mark"),
    MISSED("missed"),
    UNDECIDED("undecided: needs the other contenders");

    private final String words;

    Status(String words) {
      this.words = words;
    }

    public String words() {
      return words;
    }

    static Status of(boolean met) {
      return met ? MET : MISSED;
    }
  }
}
