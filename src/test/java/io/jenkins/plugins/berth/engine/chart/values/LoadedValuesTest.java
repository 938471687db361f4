package io.jenkins.plugins.berth.engine.chart.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Face;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoadedValuesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {"x=--levels=a=2,p4ss=2", "x=-Xmx1g,-Dp4ss=1,-Db=2", "x=db://a,p4ss:1/db?ssl=true", "x=a, p4ss=1"
            })
    void aValueThatSeemsCutAtACommaDrawsAWarningThatQuotesNothing(String text) {
        for (UserValues.Builder values :
                List.of(UserValues.builder().set(text), UserValues.builder().setString(text))) {
            assertThat(values.build().load(folder).warnings())
                    .singleElement()
                    .asString()
                    .contains("the value of \"x\" ends at a comma")
                    .doesNotContain("p4ss");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"a=1,b=x", "a=YQ==,b=YWI=,c=1", "a=k=v\\,l=w", "a={k=v,l=w},b=1", "b=1,a=k=v", "a=x,b.c\\.io/d=1"
            })
    void ordinaryAssignmentsAreSilent(String text) {
        assertThat(UserValues.builder().set(text).build().load(folder).warnings())
                .isEmpty();
    }

    @Test
    void aPipelineHearsOfItsOwnArguments() {
        UserValues.Builder values =
                UserValues.builder().wordedFor(Face.PIPELINE).setString("x=a=1,b=2");

        assertThat(values.build().load(folder).warnings())
                .singleElement()
                .asString()
                .startsWith("setString: ")
                .endsWith("or use values");
        assertThatThrownBy(() -> values.set("y=a,b").build().load(folder))
                .isInstanceOfSatisfying(
                        BerthException.class, e -> assertThat(e.failure().wordedFor(Face.PIPELINE))
                                .startsWith("set: ")
                                .doesNotContain("--"));
    }

    @Test
    void aSecretFileMarksItsOwnLeavesWhateverTheirKeys() throws IOException {
        Files.writeString(folder.resolve("open.yaml"), "db: {host: h, password: none}");
        Files.writeString(
                folder.resolve("secret.yaml"),
                "{db: {password: a, 'x.y,z=[\\': b}, keys: [c], gone: {deep: d}, no: null}");

        LoadedValues loaded = UserValues.builder()
                .secretFile("secret.yaml")
                .file("open.yaml")
                .secretLiteral(Map.of("api", Map.of("token", "e")))
                .set("gone=1,env[0].value=f")
                .secretPath("env[0].value")
                .build()
                .load(folder);

        assertThat(loaded.secretPaths())
                .map(path -> ValuePath.parse(path).in(loaded.values()).value())
                .containsExactlyInAnyOrder("a", "b", List.of("c"), "e", "f");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a..b", "a[x]", "a=p4ss", "a,b"})
    void whatIsNoPathIsRefused(String path) {
        assertThatThrownBy(() -> UserValues.builder().secretPath(path))
                .hasMessageContaining("is not the path of a value")
                .hasMessageNotContaining("p4ss");
    }
}
