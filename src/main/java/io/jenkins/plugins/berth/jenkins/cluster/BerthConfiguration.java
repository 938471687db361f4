package io.jenkins.plugins.berth.jenkins.cluster;

import hudson.Extension;
import hudson.ExtensionList;
import io.jenkins.plugins.berth.engine.BerthException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jenkins.model.GlobalConfiguration;
import net.sf.json.JSONObject;
import org.jenkinsci.Symbol;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.StaplerRequest2;

/** The named clusters and the order of environments, under Manage Jenkins and under {@code unclassified.berth} in Configuration as Code. */
@Extension
@Symbol("berth")
public final class BerthConfiguration extends GlobalConfiguration {
    private volatile List<NamedCluster> clusters = new ArrayList<>();

    private volatile List<String> environments = new ArrayList<>();

    public BerthConfiguration() {
        load();
    }

    public static BerthConfiguration get() {
        return ExtensionList.lookupSingleton(BerthConfiguration.class);
    }

    @Override
    public String getDisplayName() {
        return "Berth";
    }

    public List<NamedCluster> getClusters() {
        return List.copyOf(clusters);
    }

    @DataBoundSetter
    public void setClusters(List<NamedCluster> clusters) {
        Set<String> names = new HashSet<>();
        for (NamedCluster cluster : clusters) {
            if (cluster.getName().isEmpty()) {
                throw new IllegalArgumentException("a cluster needs a name");
            }
            if (!names.add(cluster.getName())) {
                throw new IllegalArgumentException("two clusters are named \"" + cluster.getName() + "\"");
            }
        }
        keep(clusters);
    }

    /** The columns of the board, from left to right. */
    public List<String> getEnvironments() {
        return List.copyOf(environments);
    }

    @DataBoundSetter
    public void setEnvironments(List<String> environments) {
        this.environments = new ArrayList<>(environments.stream()
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList());
        save();
    }

    /** For the form. */
    public String environmentsText() {
        return String.join("\n", environments);
    }

    private void keep(List<NamedCluster> all) {
        clusters = new ArrayList<>(all);
        save();
    }

    /** Keeps clusters whose names are wrong, too: refusing them would lose the whole form. */
    @Override
    public boolean configure(StaplerRequest2 request, JSONObject form) {
        // A form whose last cluster was removed has no such field, so plain binding would keep that cluster.
        keep(request.bindJSONToList(NamedCluster.class, form.get("clusters")));
        setEnvironments(form.optString("environments").lines().toList());
        return true;
    }

    NamedCluster cluster(String name) {
        List<NamedCluster> known = clusters;
        return known.stream()
                .filter(cluster -> cluster.getName().equals(name))
                .reduce((first, second) -> {
                    throw new BerthException("two clusters are named \"" + name
                            + "\"; rename one under Manage Jenkins > System > Berth");
                })
                .orElseThrow(() -> new BerthException("no cluster is named \"" + name + "\"; "
                        + (known.isEmpty()
                                ? "add it under Manage Jenkins > System > Berth"
                                : "the names are "
                                        + String.join(
                                                ", ",
                                                known.stream()
                                                        .map(NamedCluster::getName)
                                                        .toList()))));
    }
}
