package io.jenkins.plugins.berth.engine.release;

import static io.jenkins.plugins.berth.engine.release.Site.failure;
import static io.jenkins.plugins.berth.engine.release.Site.options;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class HooksTest {
    private final Site site = new Site();

    @Test
    void hooksRunAtEveryEventByWeightAndThenName() {
        String values =
                """
                hooks:
                  - {name: late, instant: true, weight: 5, events: 'pre-install,pre-upgrade,pre-rollback,pre-delete'}
                  - {name: b, instant: true, weight: -1, events: pre-install}
                  - {name: a, instant: true, weight: -1, events: pre-install}
                  - {name: after, instant: true, events: 'post-install,post-upgrade,post-rollback,post-delete'}
                """;
        assertThat(runs(site.deploy(values)))
                .containsExactly("pre-install a", "pre-install b", "pre-install late", "post-install after");
        assertThat(runs(site.deploy(values))).containsExactly("pre-upgrade late", "post-upgrade after");
        assertThat(runs(site.deploy(values, options().hooks(false)))).isEmpty();
        assertThat(runs(site.rollback(1))).containsExactly("pre-rollback late", "post-rollback after");
        assertThat(runs(site.uninstall())).containsExactly("pre-delete late", "post-delete after");
    }

    @Test
    void aHookIsMadeAnewEachTimeAndDeletedAsItsPolicySays() {
        String values =
                """
                hooks:
                  - {name: stays, events: 'pre-install,pre-upgrade', log: migrated}
                  - {name: goes, events: post-install, policy: hook-succeeded}
                """;
        assertThat(site.deploy(values).hooks().get(0).log()).isEqualTo("migrated\n");
        assertThat(site.log).contains("stays | migrated");
        String first = site.job("stays");
        assertThat(site.job("goes")).isNull();

        site.deploy(values);
        assertThat(site.job("stays")).isNotNull().isNotEqualTo(first);
    }

    @Test
    void aJobThatNoPolicyClearsAwayIsNotRunAgainAndThatIsSaid() {
        String values = "hooks: [{name: once, events: 'pre-install,pre-upgrade', policy: hook-failed}]";
        site.deploy(values);
        String first = site.job("once");
        site.deploy(values);
        assertThat(site.job("once")).isEqualTo(first);
        assertThat(site.log).anyMatch(line -> line.startsWith("Warning") && line.contains("will not run again"));
    }

    @Test
    void aFailedJobIsExplainedBeforeItsPolicyDeletesIt() {
        Deployment failed = failure(
                () -> site.deploy(
                        """
                hooks:
                  - {name: before, events: pre-install, instant: true, weight: -1, policy: hook-succeeded}
                  - {name: migrate, events: pre-install, policy: hook-failed, exit: '3', log: no such table}
                """));
        assertThat(failed.outcome()).isEqualTo(Deployment.Outcome.FAILED);
        assertThat(failed.cause())
                .contains("pre-install hook", "migrate", "code 3", "no such table", "BackoffLimitExceeded");
        assertThat(failed.hooks()).extracting(HookRun::succeeded).containsExactly(true, false);
        assertThat(failed.revision().description())
                .startsWith("Release \"shop\" failed: ")
                .doesNotContain("\n");
        assertThat(site.job("migrate")).isNull();
        assertThat(Site.CLIENT
                        .serviceAccounts()
                        .inNamespace(site.namespace)
                        .withName("before")
                        .get())
                .isNull();
        assertThat(site.messages()).isEmpty();
    }

    @Test
    void aFailedPreDeleteHookLeavesTheReleaseDeployed() {
        site.deploy("hooks: [{name: backup, events: pre-delete, exit: '1'}]");
        assertThat(failure(site::uninstall).cause()).contains("pre-delete hook", "backup");
        assertThat(site.statuses()).containsExactly("1 deployed");
        assertThat(site.messages()).containsOnlyKeys("a");

        site.releases.uninstall(UninstallRequest.builder(site.id)
                .options(options().hooks(false).build())
                .build());
        assertThat(site.statuses()).isEmpty();
    }

    @Test
    void aFailedPostDeleteHookIsReportedAndTheUninstallCompleted() {
        site.deploy("hooks: [{name: tidy, events: post-delete, exit: '1'}]");
        assertThat(failure(site::uninstall).cause()).startsWith("the release is uninstalled, but post-delete hook");
        assertThat(site.statuses()).isEmpty();
    }

    @Test
    void testsRunOnRequestAndEachTimeAnew() {
        site.deploy(
                """
                hooks:
                  - {name: good, pod: true, events: test, log: fine}
                  - {name: wrong, pod: true, events: test, exit: '2'}
                """);
        TestResult all = test(Set.of(), Set.of());
        assertThat(all.passed()).isFalse();
        assertThat(all.cause()).contains("wrong", "code 2");

        for (TestResult filtered : List.of(test(Set.of("good"), Set.of()), test(Set.of(), Set.of("wrong")))) {
            assertThat(filtered.passed()).isTrue();
            assertThat(filtered.tests()).extracting(HookRun::log).containsExactly("fine\n");
        }
        assertThat(site.helm("status", "shop").succeeded()).containsPattern("(?s)good.*Succeeded.*wrong.*Failed");
    }

    private TestResult test(Set<String> only, Set<String> except) {
        return site.releases.test(
                new TestRequest(site.id, only, except, options().build()));
    }

    private static List<String> runs(Deployment deployment) {
        return deployment.hooks().stream()
                .map(run -> run.event() + " " + run.object().name())
                .toList();
    }
}
