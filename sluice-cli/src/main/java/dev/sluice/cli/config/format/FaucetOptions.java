package dev.sluice.cli.config.format;

import static dev.sluice.cli.config.schema.Option.ignored;
import static dev.sluice.cli.config.schema.Option.refused;

import dev.sluice.cli.config.schema.Option;
import dev.sluice.cli.config.schema.Scalar;
import java.util.List;

/** The keys of faucet's general ETL features, which share this format. */
final class FaucetOptions {
  private static final String UNCHANGED = "Sluice delivers records as they are";
  private static final String UNFILTERED = "Sluice delivers every record, and checks none";
  private static final String NO_GRAPH = "write each route as an entry under pipelines";
  private static final String WHOLE_QUEUE = "Sluice reads a queue whole, in the order SQS gives";

  static final List<Option<?>> TOP_LEVEL =
      List.of(
          Option.of("delivery", Scalar.oneOf("at_least_once"), "The one guarantee that SQS allows.")
              .byDefault("at_least_once"),
          ignored("execution", "faucet's parallelism."),
          ignored("schedule", "The timetable of `faucet schedule`."),
          ignored("profiles", "Overlays. The config is run as it is without them."),
          ignored("sla", "faucet's freshness alerts."),
          ignored("reconcile", "faucet's row counts after a run."),
          ignored("lineage", "faucet's lineage events."),
          ignored("catalog", "faucet's data catalog."),
          ignored("notifications", "faucet's alerts."),
          refused("params", "use vars or ${env:NAME}"),
          refused("extends", "put the whole config in one file"),
          refused("matrix", NO_GRAPH),
          refused("selection", "every pipeline in the file is run"),
          refused("shard", "to scale out, run more processes on the same queue"),
          refused("replication", WHOLE_QUEUE),
          refused("backfill", WHOLE_QUEUE),
          refused("partition", WHOLE_QUEUE),
          refused("metadata_columns", "the source's include_metadata adds the id and attributes"));

  static final List<Option<?>> PIPELINE =
      List.of(
          ignored("state", "faucet's bookmarks. The queue is all the state there is."),
          refused("transforms", UNCHANGED),
          refused("masking", UNCHANGED),
          refused("schema", UNCHANGED),
          refused("quality", UNFILTERED),
          refused("contract", UNFILTERED),
          refused("nodes", NO_GRAPH),
          refused("edges", NO_GRAPH));

  private FaucetOptions() {}
}
