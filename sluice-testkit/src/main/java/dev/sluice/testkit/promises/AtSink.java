package dev.sluice.testkit.promises;

/** A record or a group, as one sink sees it. */
record AtSink(int sink, String key) {}
