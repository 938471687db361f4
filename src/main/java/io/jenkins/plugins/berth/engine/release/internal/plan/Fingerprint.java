package io.jenkins.plugins.berth.engine.release.internal.plan;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.Manifest;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.release.internal.Digest;
import io.jenkins.plugins.berth.engine.release.internal.object.FlatFields;
import io.jenkins.plugins.berth.engine.release.internal.object.KindCatalog;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A digest of what a target applies. Charts generate passwords and timestamps anew at each render, so the fields that
 * differ between two renders are left out, and the templates and values that they come from go in instead.
 */
public final class Fingerprint {
    private final Digest digest = new Digest();
    private final List<String> generated = new ArrayList<>();

    /** @param again the same revision, rendered a second time */
    Fingerprint(TargetRevision target, StoredRevision again) {
        digest.add(target.action().name()).add(Json.write(target.revision().config()));
        digest.add(target.revision().summary().chart());
        target.definitions().forEach(definition -> digest.add(Json.write(definition.body())));
        List<ReleaseObject> first = objects(target.revision());
        List<ReleaseObject> second = objects(again);
        for (int index = 0; index < first.size(); index++) {
            add(first.get(index), second.get(Math.min(index, second.size() - 1)));
        }
    }

    Fingerprint with(Chart chart) {
        chart.templates().forEach(template -> digest.add(template.name()).add(template.text()));
        digest.add(Json.write(chart.values()));
        chart.subcharts().forEach(this::with);
        return this;
    }

    /** The fields whose values a plan cannot promise. */
    public List<String> generated() {
        return List.copyOf(generated);
    }

    /** Can be asked once. */
    String hex(String salt) {
        return digest.add(salt).hex();
    }

    private void add(ReleaseObject object, ReleaseObject again) {
        Map<String, String> other = new FlatFields(again.body()).all();
        new FlatFields(object.body()).all().forEach((path, value) -> {
            if (value.equals(other.get(path))) {
                digest.add(path).add(value);
            } else {
                generated.add(object.id() + " " + path);
            }
        });
        digest.add(object.source());
    }

    private static List<ReleaseObject> objects(StoredRevision revision) {
        List<Manifest> manifests = new ArrayList<>(Manifest.split(revision.manifest()));
        manifests.addAll(revision.hookManifests());
        return KindCatalog.unplaced(manifests);
    }
}
