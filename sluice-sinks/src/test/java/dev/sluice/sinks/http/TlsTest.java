package dev.sluice.sinks.http;

import static dev.sluice.sinks.http.HttpSinkTest.sendOnce;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.sluice.Fault;
import dev.sluice.Outcome;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The server's certificate is self-signed, and for {@code localhost} alone. */
class TlsTest {
  private static final String PASSWORD = "changeit";
  private static Path keys;

  private final AtomicInteger requests = new AtomicInteger();
  private HttpsServer server;

  @BeforeAll
  static void makeCertificate(@TempDir Path folder) throws Exception {
    keys = folder.resolve("keys.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    Process process =
        new ProcessBuilder(
                keytool,
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=localhost",
                "-ext",
                "san=dns:localhost",
                "-storepass",
                PASSWORD,
                "-keystore",
                keys.toString())
            .start();
    assertThat(process.waitFor()).isZero();
  }

  @BeforeEach
  void startServer() throws Exception {
    KeyManagerFactory managers = KeyManagerFactory.getInstance("PKIX");
    managers.init(
        KeyStore.getInstance(keys.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(managers.getKeyManagers(), null, null);
    server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            requests.incrementAndGet();
            exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(204, -1);
          }
        });
    server.start();
  }

  @AfterEach
  void stopServer() {
    System.clearProperty("javax.net.ssl.trustStore");
    System.clearProperty("javax.net.ssl.trustStorePassword");
    server.stop(0);
  }

  private void trustTheCertificate() {
    System.setProperty("javax.net.ssl.trustStore", keys.toString());
    System.setProperty("javax.net.ssl.trustStorePassword", PASSWORD);
  }

  private Outcome sendTo(String host) throws InterruptedException {
    return sendOnce(
        HttpSink.builder(URI.create("https://" + host + ":" + server.getAddress().getPort())));
  }

  private void assertNothingIsSent(Outcome outcome, String cause) {
    assertThat(((Outcome.Failure) outcome).fault()).isEqualTo(Fault.UNAVAILABLE);
    assertThat(((Outcome.Failure) outcome).reason()).contains(cause);
    assertThat(requests).hasValue(0);
  }

  @Test
  void aTrustedCertificateForTheHostIsAccepted() throws Exception {
    trustTheCertificate();
    assertThat(sendTo("localhost")).isEqualTo(Outcome.ack());
  }

  @Test
  void anUntrustedCertificateIsRefused() throws Exception {
    assertNothingIsSent(sendTo("localhost"), "certification path");
  }

  @Test
  void aTrustedCertificateForAnotherHostIsRefused() throws Exception {
    trustTheCertificate();
    assertNothingIsSent(sendTo("127.0.0.1"), "No subject alternative names matching");
  }
}
