package io.jenkins.plugins.berth.jenkins.chart;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.pack.ChartPackage;
import io.jenkins.plugins.berth.engine.chart.pack.Keyring;
import io.jenkins.plugins.berth.engine.chart.pack.SigningKey;
import io.jenkins.plugins.berth.jenkins.execution.Agent;
import io.jenkins.plugins.berth.jenkins.execution.AgentWork;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Packages and signs on the agent. */
record PackageWork(LocalChart chart, String version, String appVersion, String destination, @Nullable Signing signing)
        implements AgentWork<Map<String, String>> {
    /** A secret key on its way to the agent, where it stays in memory. */
    static final class Signing implements Serializable {
        private static final long serialVersionUID = 1L;

        private final String origin;
        private final byte[] keys;
        private final String keyName;
        private final String passphrase;
        private final String passphraseArgument;

        Signing(String origin, byte[] keys, String keyName, String passphrase, String passphraseArgument) {
            this.origin = origin;
            this.keys = keys;
            this.keyName = keyName;
            this.passphrase = passphrase;
            this.passphraseArgument = passphraseArgument;
        }

        SigningKey unlock() {
            return Keyring.of(origin, keys).signingKey(keyName, owner -> {
                if (passphrase.isEmpty()) {
                    throw new BerthException(
                            "the key of " + owner + " is locked; give its passphrase with " + passphraseArgument);
                }
                return passphrase;
            });
        }
    }

    @Override
    public Map<String, String> run(Agent agent) {
        Optional<SigningKey> key = Optional.ofNullable(signing).map(Signing::unlock);
        Chart packed = chart.load(agent).withVersions(version, appVersion);
        ChartPackage archive = ChartPackage.of(packed);
        String file = LocalChart.relative(
                key.map(archive::signedWith)
                        .orElse(archive)
                        .writeIn(agent.workspace().resolve(destination)),
                agent);
        agent.events()
                .progress("Packaged " + file
                        + key.map(used -> ", signed by " + used.signer()).orElse(""));
        Map<String, String> result = new LinkedHashMap<>();
        result.put("file", file);
        result.put("provenanceFile", key.isPresent() ? file + ".prov" : "");
        result.put("name", packed.name());
        result.put("version", packed.metadata().version());
        result.put("appVersion", packed.metadata().appVersion());
        result.put("digest", archive.digest());
        result.put("contentDigest", ChartPackage.contentDigest(packed));
        return result;
    }
}
