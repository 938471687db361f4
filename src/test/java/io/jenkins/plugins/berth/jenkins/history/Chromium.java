package io.jenkins.plugins.berth.jenkins.history;

import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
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
    private static final Path SCREENSHOTS = Path.of("target", "screenshots");
    private static final Pattern STARTED = Pattern.compile("started successfully on port (\\d+)");

    final RemoteWebDriver driver;
    private final Process server;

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
            driver = new RemoteWebDriver(
                    new URL("http://127.0.0.1:" + started.group(1)),
                    new ImmutableCapabilities(
                            "goog:chromeOptions", options, "goog:loggingPrefs", Map.of("browser", "SEVERE")),
                    false);
        } catch (RuntimeException | AssertionError e) {
            server.destroy();
            throw e;
        }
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

    List<String> errors() {
        return driver.manage().logs().get("browser").getAll().stream()
                .map(Object::toString)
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
