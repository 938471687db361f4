package io.jenkins.plugins.berth.cli.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Asks Linux where processes listen. */
final class Listeners {
    /** 127.0.0.1 as /proc spells it, on an IPv4 socket and on a dual one. */
    static final List<String> LOOPBACK = List.of("0100007F", "0000000000000000FFFF00000100007F");

    private static final String LISTENING = "0A";

    private Listeners() {}

    static List<String> addressesOf(List<ProcessHandle> processes) throws IOException {
        Set<String> open = new HashSet<>();
        for (ProcessHandle process : processes) {
            try (Stream<Path> descriptors = Files.list(Path.of("/proc", Long.toString(process.pid()), "fd"))) {
                for (Path descriptor : descriptors.toList()) {
                    open.add(target(descriptor));
                }
            }
        }
        List<String> addresses = new ArrayList<>();
        for (Path table : Stream.of("tcp", "tcp6")
                .map(name -> Path.of("/proc", "net", name))
                .filter(Files::exists)
                .toList()) {
            Files.readAllLines(table).stream()
                    .map(line -> line.strip().split(" +"))
                    .filter(row -> row[3].equals(LISTENING) && open.contains("socket:[" + row[9] + "]"))
                    .forEach(row -> addresses.add(row[1].substring(0, row[1].indexOf(':'))));
        }
        return addresses;
    }

    private static String target(Path descriptor) throws IOException {
        try {
            return Files.readSymbolicLink(descriptor).toString();
        } catch (NoSuchFileException closedMeanwhile) {
            return "";
        }
    }
}
