package dev.sluice.cli.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReferencePageTest {
  private static final Path PAGE = Path.of("../docs/configuration.md");
  private static final String END_OF_PROSE = "-->\n";
  private static final String REGENERATE =
      "mvn -pl sluice-cli -am test -Dtest=ReferencePageTest"
          + " -Dsurefire.failIfNoSpecifiedTests=false -Dsluice.writeDocs";

  private final Workspace workspace;

  ReferencePageTest(@TempDir Path directory) {
    workspace = new Workspace(directory);
  }

  @Test
  void matchesTheDeclarations() throws IOException {
    String page = Files.readString(PAGE).replace("\r\n", "\n");
    String prose = page.substring(0, page.indexOf(END_OF_PROSE) + END_OF_PROSE.length());
    String current = prose + ReferencePage.markdown();
    if (System.getProperty("sluice.writeDocs") != null) {
      Files.writeString(PAGE, current);
      page = current;
    }
    assertThat(page)
        .withFailMessage("docs/configuration.md is stale; regenerate it with: %s", REGENERATE)
        .isEqualTo(current);
  }

  @Test
  void hasOnlyExamplesThatValidate() throws IOException {
    List<String> examples =
        Pattern.compile("(?s)```yaml\\R(.*?)```")
            .matcher(Files.readString(PAGE))
            .results()
            .map(match -> match.group(1))
            .toList();
    workspace.setVariable("SECRET", "some-secret");

    assertThat(examples)
        .isNotEmpty()
        .allSatisfy(example -> assertThat(workspace.load(example).errors()).isEmpty());
  }
}
