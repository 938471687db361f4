package io.jenkins.plugins.berth.engine.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.inventory.AnsibleOracle.Question;
import io.jenkins.plugins.berth.testing.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgreementWithAnsibleTest {
    private static final int SEEDS = Integer.getInteger("berth.inventorySeeds", 60);

    @TempDir
    Path scratch;

    @Test
    void generatedInventoriesAndTheirWrittenSubsetsGiveAnsiblesHostsOrderAndVariables() throws IOException {
        List<Question> questions = new ArrayList<>();
        Map<Integer, Integer> originalOfSubset = new HashMap<>();
        for (int seed = 0; seed < SEEDS; seed++) {
            InventoryGenerator generator = new InventoryGenerator(seed);
            Path source = generator.writeInto(scratch.resolve("seed-" + seed));
            questions.add(new Question(source.toString(), generator.patterns()));
            Inventory inventory = Inventory.read(source, Events.NONE);
            Map<String, Map<String, Object>> kept = new LinkedHashMap<>();
            inventory.select("all[1:3]", Events.NONE).forEach(host -> kept.put(host.name(), Map.of()));
            if (!kept.isEmpty()) {
                Path subset = inventory.writeSubset(kept, Files.createDirectory(scratch.resolve("subset-" + seed)));
                originalOfSubset.put(questions.size(), questions.size() - 1);
                questions.add(new Question(subset.toString(), List.of("all")));
            }
        }

        JsonNode answers = AnsibleOracle.ask(questions, scratch);

        for (int i = 0; i < questions.size(); i++) {
            JsonNode ours = AnsibleOracle.askBerth(questions.get(i));
            for (String aspect : List.of("variables", "groups", "selected")) {
                JsonNode theirs = answers.get(i).get(aspect);
                assertThat(ours.get(aspect).size()).as("%s", questions.get(i)).isEqualTo(theirs.size());
                assertAgree(theirs, ours.get(aspect), questions.get(i));
            }
        }
        assertThat(originalOfSubset).hasSizeGreaterThan(SEEDS / 2);
        originalOfSubset.forEach((subset, original) -> {
            for (String aspect : List.of("variables", "groups")) {
                assertAgree(
                        answers.get(subset).get(aspect), answers.get(original).get(aspect), questions.get(subset));
            }
        });
    }

    @Test
    void theRealCommandsAgreeAndTheirListIsAnInventoryToo() throws IOException {
        Path file = Files.writeString(
                scratch.resolve("hosts"),
                """
                lonely ansible_ssh_host=10.0.0.9
                [web]
                web[01:03]:2222 colour="#fff" cut=a#b limits="{'cpu': 2}"
                [db]
                db2
                db1
                [db:vars]
                colour=#000
                limits="{'cpu': 4}"
                [site:children]
                db
                web
                """);
        String pattern = "site:lonely:!web[1]";
        Inventory inventory = Inventory.read(file, Events.NONE);

        String list = Program.ANSIBLE_INVENTORY.run("-i", file, "--list").succeeded();
        String listed = Program.ANSIBLE.run("-i", file, "--list-hosts", pattern).succeeded();

        assertThat(AnsibleOracle.askBerth(new Question(file.toString(), List.of()))
                        .get("variables"))
                .isEqualTo(AnsibleOracle.JSON.readTree(list).at("/_meta/hostvars"));
        assertThat(inventory.select(pattern, Events.NONE))
                .extracting(Host::name)
                .containsExactlyElementsOf(
                        listed.lines().skip(1).map(String::strip).toList());
        assertThat(Inventory.parse("list", list, Events.NONE).select("all", Events.NONE))
                .isEqualTo(inventory.select("all", Events.NONE));
    }

    private static void assertAgree(JsonNode expected, JsonNode actual, Question question) {
        for (Map.Entry<String, JsonNode> entry : expected.properties()) {
            assertThat((Object) actual.get(entry.getKey()))
                    .as("%s in %s", entry.getKey(), question.inventory())
                    .isEqualTo(entry.getValue());
        }
    }
}
