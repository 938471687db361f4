package io.jenkins.plugins.berth.jenkins.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.openqa.selenium.By;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.remote.RemoteWebDriver;

/** The system's Chromium, without a window. It can resolve no name but this machine's. */
final class Chromium implements AutoCloseable {
    static final int PHONE_WIDTH = 390;

    private static final Path SCREENSHOTS = Path.of("target", "screenshots");
    private static final Pattern STARTED = Pattern.compile("started successfully on port (\\d+)");

    final RemoteWebDriver driver;
    private final Process server;
    private final String address;

    Chromium(Path folder) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
                "--window-size=1280,1000",
                "--user-data-dir=" + folder.resolve("profile")));
        if (System.getProperty("user.name").equals("root")) {
            arguments.add("--no-sandbox");
        }
        Map<String, Object> options = Map.of("binary", Program.CHROMIUM.path().toString(), "args", arguments);
        Path log = folder.resolve("chromedriver.log");
        server = Program.CHROMEDRIVER
                .command("--port=0")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            Matcher started = Eventually.value("chromedriver", () -> STARTED.matcher(read(log)), Matcher::find);
            address = "http://127.0.0.1:" + started.group(1);
            driver = new RemoteWebDriver(
                    new URL(address),
                    new ImmutableCapabilities(
                            "goog:chromeOptions", options, "goog:loggingPrefs", Map.of("browser", "SEVERE")),
                    false);
        } catch (RuntimeException | AssertionError e) {
            server.destroy();
            throw e;
        }
    }

    /** A headless window cannot be made this narrow, so the browser is told to pretend. */
    void showAsPhone() throws IOException, InterruptedException {
        Map<String, Object> screen =
                Map.of("width", PHONE_WIDTH, "height", 1400, "deviceScaleFactor", 1, "mobile", true);
        String command = Json.write(Map.of("cmd", "Emulation.setDeviceMetricsOverride", "params", screen));
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create(address + "/session/" + driver.getSessionId() + "/goog/cdp/execute"))
                .POST(HttpRequest.BodyPublishers.ofString(command))
                .build();
        assertThat(HttpClient.newBuilder()
                        .version(HttpClient.Version.HTTP_1_1)
                        .build()
                        .send(request, BodyHandlers.discarding())
                        .statusCode())
                .isEqualTo(200);
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** Clicks, and waits for the page that follows. */
    void follow(WebElement element) {
        leave(element::click);
    }

    void leave(Runnable gesture) {
        driver.executeScript("window.left = true");
        gesture.run();
        await(
                "the next page",
                () -> Boolean.TRUE.equals(
                        driver.executeScript("return !window.left && document.readyState === 'complete'")));
    }

    void await(String what, Supplier<Boolean> condition) {
        Eventually.holds(what, () -> {
            try {
                return condition.get();
            } catch (WebDriverException betweenPages) {
                return false;
            }
        });
    }

    List<String> texts(String selector) {
        return driver.findElements(By.cssSelector(selector)).stream()
                .map(element -> element.getText().replaceAll("\\s+", " "))
                .toList();
    }

    /** Without those of Jenkins' own header: in 2.568 its script fails wherever the breadcrumbs overflow. */
    List<String> errors() {
        return driver.manage().logs().get("browser").getAll().stream()
                .map(Object::toString)
                .filter(error -> !error.contains("/jsbundles/header.js "))
                .toList();
    }

    void screenshot(String name) throws IOException {
        Files.write(
                Files.createDirectories(SCREENSHOTS).resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    }

    @Override
    public void close() {
        try {
            driver.quit();
        } finally {
            server.destroy();
        }
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
