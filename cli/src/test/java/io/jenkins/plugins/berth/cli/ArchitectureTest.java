package io.jenkins.plugins.berth.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final String BERTH = "io.jenkins.plugins.berth";
    private static final String ENGINE = BERTH + ".engine";
    private static final String ROOMS = ENGINE + ".release.internal";
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .importUrl(Berth.class.getProtectionDomain().getCodeSource().getLocation());

    @ParameterizedTest(name = "{0} may use: {1}")
    @CsvSource({
        "format, ''",
        "semver, ''",
        "internal.network, ''",
        "template, format semver",
        "program, format",
        "chart, template program internal.network format semver",
        "inventory, format",
        "cluster, program internal.network format",
        "release, chart cluster program format semver",
        "set, release chart template cluster program format semver",
        "warmup, release chart cluster internal.network format",
        "claim, inventory cluster format",
        "endpoint, cluster format",
    })
    void dependenciesPointOneWay(String part, String mayUse) {
        String[] allowed = Stream.concat(Stream.of(part), Arrays.stream(mayUse.split(" ")))
                .filter(name -> !name.isEmpty())
                .map(name -> ENGINE + "." + name + "..")
                .toArray(String[]::new);
        DescribedPredicate<JavaClass> others = resideInAPackage(BERTH + "..")
                .and(DescribedPredicate.not(resideInAnyPackage(allowed).or(resideInAPackage(ENGINE))));

        noClasses()
                .that()
                .resideInAPackage(ENGINE + "." + part + "..")
                .should()
                .dependOnClassesThat(others)
                .check(SOURCE);
    }

    @ParameterizedTest(name = "{0} may use: {1}")
    @CsvSource({
        "object, ''",
        "mask, object",
        "store, mask object",
        "state, store mask object",
        "plan, state store mask object",
        "apply, plan store object",
        "hook, apply store mask object",
        "diff, apply store mask object",
        "verb, diff hook apply plan state store mask object"
    })
    void theRoomsOfAReleasePointOneWay(String room, String mayUse) {
        String[] allowed = Stream.of((room + " " + mayUse).strip().split(" "))
                .map(name -> ROOMS + "." + name + "..")
                .toArray(String[]::new);

        noClasses()
                .that()
                .resideInAPackage(ROOMS + "." + room + "..")
                .should()
                .dependOnClassesThat(
                        resideInAPackage(ROOMS + ".*..").and(DescribedPredicate.not(resideInAnyPackage(allowed))))
                .check(SOURCE);
    }

    @Test
    void onlyTheStateAndTheStoreReadAStoredStatus() {
        noClasses()
                .that()
                .resideOutsideOfPackages(ROOMS + ".state", ROOMS + ".store")
                .should()
                .callMethod(StoredRevision.class, "status")
                .check(SOURCE);
    }

    @Test
    void theCommandUsesNoInternalPackageOfTheEngine() {
        noClasses()
                .that()
                .resideInAPackage(BERTH + ".cli..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(ENGINE + "..internal..")
                .check(SOURCE);
    }

    @Test
    void whatAllPartsShareDependsOnNoneOfThem() {
        noClasses()
                .that()
                .resideInAPackage(ENGINE)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(ENGINE + ".*..", BERTH + ".cli..")
                .check(SOURCE);
    }

    @Test
    void onlyTheOperatorUsesFabric8() {
        noClasses()
                .that()
                .resideOutsideOfPackage(BERTH + ".cli.operator..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.fabric8.kubernetes..")
                .check(SOURCE);
    }

    @Test
    void theEngineUsesNothingThatOnlyTheCommandLineShips() {
        noClasses()
                .that()
                .resideInAPackage(ENGINE + "..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("picocli..", "org.apache.sshd..", "io.vertx..", "io.prometheus..")
                .check(SOURCE);
    }

    @Test
    void theEngineLeavesItsProcessAlone() {
        noClasses()
                .that()
                .resideInAPackage(ENGINE + "..")
                .should()
                .callMethod(System.class, "getenv")
                .orShould()
                .callMethod(System.class, "getenv", String.class)
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .orShould()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .check(SOURCE);
    }

    @Test
    void templatesReachNeitherFilesNorNetworkNorPrograms() {
        noClasses()
                .that()
                .resideInAPackage(ENGINE + ".template..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.nio\\.file\\..*|java\\.io\\.File.*|java\\.net\\.(http\\..*|URL|Socket)"
                        + "|java\\.lang\\.Process.*")
                .check(SOURCE);
    }

    @Test
    void staticFieldsAreFinal() {
        fields().that().areStatic().should().beFinal().check(SOURCE);
    }

    @Test
    void everyPackageDeclaresItsNullness() {
        assertThat(SOURCE.stream().map(JavaClass::getPackage).distinct())
                .allSatisfy(each -> assertThat(each.isAnnotatedWith(NullMarked.class))
                        .as(each.getName())
                        .isTrue());
    }
}
