package dev.sluice.cli.config.model;

import java.util.Optional;

/**
 * Where messages go that cannot be delivered, and when.
 *
 * @param holdGroups whether a failing FIFO message stays at the head of its group
 * @param maxInAll the most dead letters in a run, if there is a budget
 * @param maxInAPage the most among each of the source's batches, if there is a budget
 */
public record DeadLetterConfig(
    SinkConfig sink,
    int maxAttempts,
    boolean holdGroups,
    Optional<Long> maxInAll,
    Optional<Long> maxInAPage) {}
