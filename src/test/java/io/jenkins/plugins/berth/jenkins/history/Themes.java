package io.jenkins.plugins.berth.jenkins.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;

/** Looks at a page in the light theme and in a dark one. */
final class Themes {
    /** A theme is a set of values for Jenkins' variables. Newer cores no longer derive each surface from the page's. */
    private static final String GO_DARK =
            """
            const root = document.documentElement.style;
            root.setProperty('--background', '#101217');
            root.setProperty('--card-background', '#171a21');
            root.setProperty('--table-background', '#171a21');
            root.setProperty('--input-color', '#171a21');
            root.setProperty('--text-color', '#f2f4f8');
            root.setProperty('--accent-color', '#53a6ff');
            root.setProperty('color-scheme', 'dark');
            """;

    /** How far the lightness of each text is from that of all that is painted behind it, from 0 to 255. */
    private static final String LEAST_CONTRAST =
            """
            const canvas = new OffscreenCanvas(1, 1).getContext('2d');
            const paint = (colour) => {
              canvas.fillStyle = colour;
              canvas.fillRect(0, 0, 1, 1);
              const [red, green, blue] = canvas.getImageData(0, 0, 1, 1).data;
              return 0.3 * red + 0.59 * green + 0.11 * blue;
            };
            const behind = (element) => {
              element.parentElement ? behind(element.parentElement) : paint('white');
              return paint(getComputedStyle(element).backgroundColor);
            };
            return Math.min(...[...document.querySelectorAll('.berth-badge, .berth-line, .berth-images span, .berth-facts dd, .berth-strong, .berth-graph-name, .berth-trend dd')]
              .map((element) => Math.abs(behind(element) - paint(getComputedStyle(element).color))));
            """;

    private Themes() {}

    /** Takes a screenshot in each, and leaves the page dark. */
    static void look(Chromium browser, String name) throws IOException {
        assertThat(browser.driver.executeScript("return document.documentElement.scrollWidth <= window.innerWidth"))
                .as("%s fits the window", name)
                .isEqualTo(true);
        for (String theme : List.of("light", "dark")) {
            if (theme.equals("dark")) {
                browser.driver.executeScript(GO_DARK);
            }
            browser.screenshot(name + "-" + theme);
            assertThat(((Number) browser.driver.executeScript(LEAST_CONTRAST)).doubleValue())
                    .as("%s, %s", name, theme)
                    .isBetween(90.0, 255.0);
        }
    }
}
