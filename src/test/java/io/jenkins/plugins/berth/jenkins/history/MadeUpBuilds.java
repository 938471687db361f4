package io.jenkins.plugins.berth.jenkins.history;

import hudson.Util;
import hudson.model.FreeStyleBuild;
import hudson.model.FreeStyleProject;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.history.Entry;
import io.jenkins.plugins.berth.engine.release.history.Operation;
import io.jenkins.plugins.berth.engine.release.history.Results;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterChoice;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;

/** Builds that carry records of deployments that never happened, for tests that need no cluster. */
final class MadeUpBuilds {
    static final ClusterChoice PRODUCTION = new ClusterChoice("", "production", "", "", "");

    private MadeUpBuilds() {}

    static FreeStyleBuild add(TestJenkins j, FreeStyleProject job, ClusterChoice cluster, Deployment result)
            throws Exception {
        FreeStyleBuild build = j.buildAndAssertSuccess(job);
        DeploymentRecords.add(
                build, "operation " + build.getNumber(), cluster, result, new Provenance("ana", "", "", ""));
        return build;
    }

    /** A job with so many builds on disk, of which Jenkins has loaded none. Only the first was really run. */
    static FreeStyleProject jobWith(TestJenkins j, int deployments) throws Exception {
        FreeStyleProject job = j.createFreeStyleProject(TestCluster.uniqueName());
        Path first = add(j, job, PRODUCTION, Results.deployed(Results.SHOP, 1))
                .getRootDir()
                .toPath();
        Path root = job.getRootDir().toPath();
        for (int number = 2; number <= deployments; number++) {
            Path folder = Files.createDirectory(first.resolveSibling(Integer.toString(number)));
            Files.copy(first.resolve("build.xml"), folder.resolve("build.xml"));
            Operation operation = new Operation(
                    Entry.Source.build(number, "operation " + number),
                    Histories.referenceTo(PRODUCTION),
                    new Provenance("ana", "", "", ""),
                    Instant.EPOCH);
            if (number < deployments) {
                Results.saveUnlisted(root, operation, Results.deployed(Results.SHOP, number));
            } else {
                Util.deleteRecursive(root.resolve("berth").toFile());
                Histories.of(job).record(operation, Results.deployed(Results.SHOP, number));
            }
        }
        job.updateNextBuildNumber(deployments + 1);
        job._getRuns().purgeCache();
        return job;
    }
}
