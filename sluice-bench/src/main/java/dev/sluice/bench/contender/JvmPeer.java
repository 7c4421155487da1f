package dev.sluice.bench.contender;

import dev.sluice.bench.workload.Workload;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A main class of this module, on the JDK that runs the benchmark. */
record JvmPeer(String name, String description, Class<?> mainClass, boolean keepsOrder)
    implements Contender {

  @Override
  public boolean supports(Workload workload) {
    return keepsOrder || !workload.conditions().hasFifoQueue();
  }

  @Override
  public ProcessBuilder command(Assignment assignment) {
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    // The serial collector has the least overhead on one core.
    command.addAll(List.of("-XX:+UseSerialGC", "--enable-native-access=ALL-UNNAMED"));
    command.addAll(assignment.runtimeOptions());
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), mainClass.getName()));
    command.add(assignment.peerSettings().toJson());
    return new ProcessBuilder(command);
  }
}
