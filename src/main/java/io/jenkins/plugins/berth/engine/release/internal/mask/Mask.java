package io.jenkins.plugins.berth.engine.release.internal.mask;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.Face;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.DeploymentException;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.ObjectStatus;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.Revision;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Hides a release's secrets in all that an operation shows. It learns them from the request, and from each revision
 * that is read or rendered. An operation's threads share one.
 */
public final class Mask {
    public static final String HIDDEN = Spellings.HIDDEN;

    private final KnownSecrets known = new KnownSecrets();

    /** The secrets of a revision that is still being rendered, and what its messages have made of them. */
    private final List<Consumer<Spellings>> ofRendering = new ArrayList<>();

    private @Nullable Findings findings;

    /** Worked out when first needed, and again after something new was learnt. Neither part changes afterwards. */
    private record Findings(Spellings spellings, SecretFields fields) {}

    /** Texts that are secret, and that make every value secret in which they occur. */
    public synchronized Mask add(Collection<String> secrets) {
        known.addTexts(secrets);
        findings = null;
        return this;
    }

    /**
     * Takes in a revision's secrets. Nothing is worked out until something is to be shown.
     *
     * @param record in the form that Helm stores
     * @param byBerth whether the marks were written for this very revision
     */
    public synchronized void learn(int number, Map<String, Object> record, SecretMarks marks, boolean byBerth) {
        if (known.add(new SeenRevision(number, record, marks, byBerth))) {
            findings = null;
        }
    }

    /** The marks for a copy of a revision that was learnt, such as a rollback makes. */
    public synchronized SecretMarks marksOfCopy(int number) {
        SeenRevision source = known.revision(number);
        SecretValues secrets = known.secretsOf(source);
        return known.marksOf(secrets, source.hasTraced(secrets) ? source.marks.lines() : null);
    }

    /** Where a revision that was learnt has secret values. */
    public List<String> secretPaths(int number) {
        return secretsOf(number).paths();
    }

    /** The record of a revision that was learnt, fit to be shown; empty if it has no secret values. */
    public Optional<Map<String, Object>> maskedRecord(int number, Map<String, Object> record) {
        SecretValues secrets = secretsOf(number);
        return secrets.isEmpty() ? Optional.empty() : Optional.of(MaskedRecord.of(record, secrets, this));
    }

    /**
     * The object with placeholders for the data of Secrets and for all that depends on a secret value. Objects that
     * differ still do. Pass each text of the result through {@link #apply(String)}, which hides the placeholders.
     */
    public Map<String, Object> conceal(Map<String, Object> object) {
        SecretFields fields = findings().fields;
        return Tree.of(SecretObjects.concealed(fields.isEmpty() ? object : fields.concealed(object)))
                .map();
    }

    public String apply(String text) {
        BitSet covered = findings().spellings.in(text);
        Placeholders.cover(text, covered);
        return Spellings.replace(text, covered, hidden -> HIDDEN);
    }

    public ObjectId apply(ObjectId id) {
        return new ObjectId(id.apiVersion(), id.kind(), apply(id.namespace()), apply(id.name()));
    }

    public Provenance apply(Provenance by) {
        return new Provenance(apply(by.user()), apply(by.build()), apply(by.url()), apply(by.commit()));
    }

    public List<ObjectStatus> apply(List<ObjectStatus> states) {
        return states.stream()
                .map(status -> new ObjectStatus(apply(status.object()), status.state(), apply(status.detail())))
                .toList();
    }

    public Revision apply(Revision revision) {
        return new Revision(
                revision.release(),
                revision.number(),
                revision.status(),
                revision.updated(),
                revision.chartName(),
                revision.chartVersion(),
                revision.appVersion(),
                apply(revision.description()),
                revision.provenance(),
                revision.contents()
                        .withImages(revision.contents().images().stream()
                                .map(this::apply)
                                .toList()));
    }

    public Events over(Events events) {
        return new Events() {
            @Override
            public Face face() {
                return events.face();
            }

            @Override
            public void progress(String message) {
                events.progress(apply(message));
            }

            @Override
            public void warning(String message) {
                events.warning(apply(message));
            }
        };
    }

    /** Runs a step whose failure may quote a secret. The original is not chained, for the same reason. */
    public <T> T guard(Supplier<T> step) {
        try {
            return step.get();
        } catch (CancelledException | DeploymentException clean) {
            throw clean;
        } catch (BerthException e) {
            throw e.with(e.failure().masked(this::apply));
        }
    }

    synchronized SecretValues secretsAmong(Map<String, Object> config, Chart chart, Collection<String> paths) {
        SecretValues secrets = known.secretsAmong(config, chart, paths);
        if (!secrets.isEmpty()) {
            ofRendering.add(spellings -> secrets.tellingTexts().forEach(spellings::addSecret));
            findings = null;
        }
        return secrets;
    }

    synchronized SecretMarks marksOf(SecretValues secrets, @Nullable Map<String, Object> lines) {
        return known.marksOf(secrets, lines);
    }

    /** Hides a part of a message's line. */
    synchronized void hide(String line, Span span) {
        if (!line.isEmpty()) {
            ofRendering.add(spellings -> spellings.add(line, span));
            findings = null;
        }
    }

    private synchronized SecretValues secretsOf(int number) {
        return known.secretsOf(known.revision(number));
    }

    private synchronized Findings findings() {
        if (findings == null) {
            Spellings spellings = new Spellings();
            known.texts().forEach(spellings::addSecret);
            ofRendering.forEach(addition -> addition.accept(spellings));
            findings = new Findings(spellings, new SecretFields(known, spellings));
        }
        return findings;
    }
}
