package io.jenkins.plugins.berth.engine.inventory;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Asks the code behind {@code ansible-inventory} about many inventories at once, since it starts slowly. */
final class AnsibleOracle {
    record Question(String inventory, List<String> patterns) {}

    static final ObjectMapper JSON = new ObjectMapper();

    private AnsibleOracle() {}

    /** For each question: {@code variables} and {@code groups} by host, and {@code selected} by pattern. */
    static JsonNode ask(List<Question> questions, Path scratch) throws IOException {
        Path file = Files.writeString(scratch.resolve("questions.json"), JSON.writeValueAsString(questions));
        ProcessBuilder process = Program.ANSIBLE_INVENTORY.command();
        String shebang = Files.readAllLines(Program.ANSIBLE_INVENTORY.path()).get(0);
        List<String> command =
                new ArrayList<>(List.of(shebang.substring(2).strip().split(" +", -1)));
        command.addAll(List.of("src/test/resources/inventory/ask_ansible.py", file.toString()));
        return JSON.readTree(Outcome.of(process.command(command)).succeeded());
    }

    /** Berth's answer in the same shape. */
    static JsonNode askBerth(Question question) throws IOException {
        Inventory inventory = Inventory.read(Path.of(question.inventory()), Events.NONE);
        Map<String, Object> variables = new HashMap<>();
        Map<String, Object> groups = new HashMap<>();
        for (Host host : inventory.select("all", Events.NONE)) {
            variables.put(host.name(), host.variables());
            groups.put(host.name(), host.groups());
        }
        Map<String, Object> selected = new HashMap<>();
        question.patterns().forEach(pattern -> selected.put(pattern, selection(inventory, pattern)));
        return JSON.readTree(
                JSON.writeValueAsString(Map.of("variables", variables, "groups", groups, "selected", selected)));
    }

    private static Object selection(Inventory inventory, String pattern) {
        try {
            return inventory.select(pattern, Events.NONE).stream()
                    .map(Host::name)
                    .toList();
        } catch (BerthException e) {
            return "error";
        }
    }
}
