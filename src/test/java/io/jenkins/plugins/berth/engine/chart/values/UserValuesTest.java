package io.jenkins.plugins.berth.engine.chart.values;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.engine.template.GoValues;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.WebServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.math.BigDecimal;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UserValuesTest {
    @TempDir
    Path folder;

    @Test
    void everySourceGivesWhatHelmGives() throws IOException {
        Path first = Files.writeString(
                folder.resolve("first.yaml"),
                "big: 1000000\nm: {a: 1, b: 1}\nl: [{a: 1}, x]\n---\nm: {b: 2}\nt: |\n  end");
        Path second = Files.writeString(folder.resolve("second.yaml"), "\uFEFFm:\r\n  c: yes\r\n");
        Path text = Files.writeString(folder.resolve("text"), "\uFEFFline, one\r\n");
        List<String> typed = List.of(
                "int=1000000,zero=0,octal=007,minus=-007,plus=+5,real=1.5,huge=9223372036854775808,arabic=٣",
                "t1=TRUE,f1=false,word=yes,empty=,equals=a=b,comma=a\\,b,dot\\.ted=1,slash=a\\\\b,tail=x\\",
                "list={1,b,null,true},none={},after={x}more=1,open=a{b}",
                "deep.er.still=1,",
                "grid[1][2]=x,grid[0][0].k=v,last[1]=",
                "l[0].b=2,l[1].c=3,l[3]={p,q}",
                "l[0].bare=",
                "dropped[0].bare=",
                "kept[0].bare=,z=1",
                "m.a=set,order=typed",
                "=ignored",
                "",
                " s p =a c e");
        List<String> json =
                List.of("j={\"a\":[1,{\"b\":\"x,\\\"]\"}]} ,k[1]=1000000,order=\"json\"", " {\"m\": {\"d\": [2]}}");
        List<Object> arguments = new ArrayList<>(List.of(
                "template", "--set-literal", "lit.k,ey[0]=a,b\\{c}=d", "--set-string", "order=1,strings={1,true}"));
        arguments.addAll(List.of("--set-file", "file=" + text, "-f", first, "-f", second));
        UserValues.Builder values = UserValues.builder()
                .setLiteral("lit.k,ey[0]=a,b\\{c}=d")
                .setString("order=1,strings={1,true}")
                .setFile("file=text");
        typed.forEach(values::set);
        typed.forEach(one -> arguments.addAll(List.of("--set", one)));
        json.forEach(values::setJson);
        json.forEach(one -> arguments.addAll(List.of("--set-json", one)));
        arguments.add(ChartFiles.named("c")
                .template("a.yaml", "# {{ toYamlPretty .Values.AsMap | b64enc }}")
                .writeIn(folder));

        String helm = Program.HELM.run(arguments.toArray()).succeeded().strip();

        assertThat(Yaml.writePretty(values.file("first.yaml")
                        .file("second.yaml")
                        .build()
                        .load(folder)
                        .values()))
                .isEqualTo(new String(Base64.getDecoder().decode(helm.substring(helm.lastIndexOf(' ') + 1)), UTF_8)
                        + "\n");
    }

    @Test
    void aFileThatIsNoTextKeepsItsBytes() throws IOException {
        byte[] bytes = {0, (byte) 0xFF, 'a'};
        Files.write(folder.resolve("keystore"), bytes);

        Map<String, Object> values =
                UserValues.builder().setFile("k=keystore").build().load(folder).values();

        assertThat(Tree.of(values, "k").string()).isEqualTo(GoValues.string(bytes));
    }

    @Test
    void nullsAreKeptSoThatTheyCanRemoveDefaults() {
        assertThat(json(UserValues.builder().set("a=null").setJson("b=,c=null").setString("d=null")))
                .isEqualTo("{\"a\":null,\"b\":null,\"c\":null,\"d\":\"null\"}");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            a                  | key "a" has no value
            a,b=1              | key "a" has no value
            pw=x,hunter2       | the key after "pw" has no value; write a comma inside a value as \\,
            a={hunter2         | key "a" has a list that does not end with }
            a[x]=hunter2       | needs a list index from 0 to 65536
            a[-1]=hunter2      | needs a list index from 0 to 65536
            a[65537]=hunter2   | needs a list index from 0 to 65536
            a[0]b=hunter2      | has text after a list index
            a..b=hunter2       | has an empty part
            a=hunter2,a.b=1    | cannot set a.b, because a is already set and is not a map
            a.b=hunter2,a[0]=1 | cannot set a[0], because a is already set and is not a list
            """)
    void aBadSetNamesTheCauseButNoValue(String text, String cause) {
        assertThatThrownBy(() -> json(UserValues.builder().set(text)))
                .hasMessageStartingWith("--set: ")
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void anEndlessPathIsRefused() {
        assertThatThrownBy(() -> json(UserValues.builder().set("a.".repeat(31) + "a=1")))
                .hasMessageContaining("limit of 30");
        assertThatThrownBy(() -> json(UserValues.builder().set("a" + "[0]".repeat(100_000) + "=1")))
                .hasMessageContaining("limit of 30");
    }

    @Test
    void aLiteralMapIsNeverSplitAndTravelsAsPlainData() throws IOException, ClassNotFoundException {
        Map<String, Object> literal = Map.of(
                "a.b", CharBuffer.wrap("x,y"), "n", 123_456_789, "r", new BigDecimal("0.5"), "l", new String[] {"z"});
        ByteArrayOutputStream wire = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(wire)) {
            out.writeObject(
                    UserValues.builder().set("l[1]=set").literal(literal).build());
        }

        UserValues received =
                (UserValues) new ObjectInputStream(new ByteArrayInputStream(wire.toByteArray())).readObject();

        assertThat(received.load(folder).values())
                .isEqualTo(Map.of("a.b", "x,y", "n", 123_456_789L, "r", 0.5, "l", List.of("z", "set")));
    }

    @Test
    void aLiteralOfAnotherTypeIsNamed() {
        assertThatThrownBy(() -> UserValues.builder().literal(Map.of("a", List.of(Duration.ZERO))))
                .hasMessageStartingWith("values.a[0] is a java.time.Duration");
    }

    @Test
    void valuesComeFromStandardInputAndAddresses() {
        try (WebServer server = WebServer.start().serve("/v.yaml", "b: 2")) {
            UserValues values = UserValues.builder()
                    .file("-")
                    .file(server.url("/v.yaml?key=hunter2"))
                    .build();

            LoadedValues loaded = values.load(folder, new ByteArrayInputStream("a: 1".getBytes(UTF_8)), Map.of());

            assertThat(loaded.values()).isEqualTo(Map.of("a", 1.0, "b", 2.0));
            assertThat(loaded.origin(List.of("a"))).hasValue("standard input:1");
            assertThat(loaded.origin(List.of("b"))).hasValue(server.url("/v.yaml:1"));
        }
    }

    @Test
    void aMissingOrEndlessFileIsNamed() {
        assertThatThrownBy(() -> json(UserValues.builder().file("prod.yaml"))).hasMessage("prod.yaml: no such file");
        InputStream huge = new ByteArrayInputStream(new byte[64 * 1024 * 1024 + 1]);
        assertThatThrownBy(() -> UserValues.builder().file("-").build().load(folder, huge, Map.of()))
                .hasMessage("standard input: larger than the limit of 64 MiB");
    }

    @Test
    void theOriginIsTheLastSourceThatSetsAPath() throws IOException {
        Files.writeString(folder.resolve("a.yaml"), "db:\n  host: a\n  port: 1\n  user: a\n  name: a\ncopy: {k: 1}");
        Files.writeString(folder.resolve("b.yaml"), "base: &b {k: 2}\ndb:\n\n  port: 2\ncopy: *b");

        LoadedValues loaded = UserValues.builder()
                .file("a.yaml")
                .file("b.yaml")
                .literal(Map.of("db", Map.of("name", "x")))
                .set("db.user=x")
                .build()
                .load(folder);

        assertThat(Stream.of("db.host", "db.port", "db.user", "db.name", "copy.k", "db.other")
                        .map(path -> loaded.origin(List.of(path.split("\\."))).orElse("")))
                .containsExactly("a.yaml:2", "b.yaml:4", "--set", "values", "b.yaml:5", "");
    }

    private String json(UserValues.Builder values) {
        return Json.write(values.build().load(folder).values());
    }
}
