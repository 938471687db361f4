package io.jenkins.plugins.berth.cli.operator.internal.watches;

import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.LabelSelectorRequirement;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Watch.Feature;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.GoDuration;
import io.jenkins.plugins.berth.engine.format.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and checks operator-sdk's {@code watches.yaml}. */
public final class WatchesFile {
    private static final int MAX_BYTES = 1 << 20;
    private static final int DEFAULT_ARTIFACTS = 20;
    private static final Pattern VARIABLE = Pattern.compile("\\$(?:\\{(\\w+)}|(\\w+))");
    private static final List<String> KIND_KEYS = List.of("group", "version", "kind");
    private static final List<String> KEYS = Stream.of(
                    KIND_KEYS.stream(),
                    Stream.of("playbook", "role", "vars", "finalizer", "selector", "reconcilePeriod"),
                    Arrays.stream(Feature.values()).map(feature -> feature.key),
                    Stream.of("blacklist", "maxRunnerArtifacts"))
            .flatMap(keys -> keys)
            .toList();

    private final AutomationSearch search;

    private WatchesFile(AutomationSearch search) {
        this.search = search;
    }

    public static List<Watch> read(Path file, Map<String, String> environment) {
        String text = VARIABLE.matcher(textOf(file)).replaceAll(match -> {
            String name = match.group(1) == null ? match.group(2) : match.group(1);
            return Matcher.quoteReplacement(environment.getOrDefault(name, match.group()));
        });
        YamlPlace root = YamlPlace.root(file.toString(), text);
        WatchesFile reader = new WatchesFile(new AutomationSearch(file, environment));
        Map<Kind, Watch> watches = new LinkedHashMap<>();
        for (YamlPlace entry : root.items()) {
            Watch watch = reader.watch(entry.withOnly(KEYS));
            if (watches.put(watch.kind(), watch) != null) {
                throw entry.error(watch.kind().qualifiedName() + " is watched twice");
            }
        }
        if (watches.isEmpty()) {
            throw root.error("no kind is watched; list entries with group, version, kind and a playbook or role");
        }
        return List.copyOf(watches.values());
    }

    private static String textOf(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new BerthException(file + ": a watches file may have at most 1 MiB");
            }
            return Utf8.decode(bytes, file.toString());
        } catch (NoSuchFileException e) {
            throw new BerthException(file + ": no such file; name the watches file with --watches-file", e);
        } catch (IOException e) {
            throw new BerthException(file + ": cannot be read: " + e.getMessage(), e);
        }
    }

    private Watch watch(YamlPlace entry) {
        Kind kind = kind(entry);
        Automation automation = automation(entry).orElseThrow(() -> entry.error("give a playbook or a role"));
        long artifacts = entry.at("maxRunnerArtifacts").number();
        if (artifacts < 0 || artifacts > Integer.MAX_VALUE) {
            throw entry.at("maxRunnerArtifacts").error("maxRunnerArtifacts cannot be " + artifacts);
        }
        return new Watch(
                kind,
                automation,
                entry.at("vars").map(),
                finalizer(entry.at("finalizer"), automation),
                selector(entry.at("selector")),
                period(entry.at("reconcilePeriod")),
                artifacts == 0 ? DEFAULT_ARTIFACTS : (int) artifacts,
                entry.at("blacklist").items().stream()
                        .map(item -> kind(item.withOnly(KIND_KEYS)))
                        .collect(Collectors.toSet()),
                Arrays.stream(Feature.values())
                        .filter(feature -> entry.at(feature.key).flag(feature.byDefault))
                        .collect(Collectors.toSet()));
    }

    private static Kind kind(YamlPlace entry) {
        return new Kind(
                entry.at("group").string(),
                entry.at("version").requiredString(),
                entry.at("kind").requiredString());
    }

    private Optional<Automation> automation(YamlPlace entry) {
        if (!entry.at("playbook").string().isEmpty()) {
            return Optional.of(search.playbook(entry.at("playbook")));
        }
        return entry.at("role").string().isEmpty() ? Optional.empty() : Optional.of(search.role(entry.at("role")));
    }

    private Watch.@Nullable Finalizer finalizer(YamlPlace entry, Automation usual) {
        if (!entry.withOnly(List.of("name", "playbook", "role", "vars")).exists()) {
            return null;
        }
        String name = entry.at("name").requiredString();
        Optional<Automation> own = automation(entry);
        Map<String, Object> vars = entry.at("vars").map();
        if (own.isEmpty() && vars.isEmpty()) {
            throw entry.error("a finalizer needs a playbook, a role, or vars that tell the usual one to clean up");
        }
        return new Watch.Finalizer(name, own.orElse(usual), vars);
    }

    private static Duration period(YamlPlace setting) {
        if (!setting.exists()) {
            return Duration.ZERO;
        }
        return GoDuration.tryParse(String.valueOf(setting.value()))
                .filter(period -> !period.isNegative())
                .orElseThrow(() ->
                        setting.error("reconcilePeriod must be a duration such as 30s or 1h, not " + setting.value()));
    }

    private static @Nullable LabelSelector selector(YamlPlace setting) {
        setting.withOnly(List.of("matchLabels", "matchExpressions"));
        Map<String, String> labels = new LinkedHashMap<>();
        YamlPlace matchLabels = setting.at("matchLabels");
        matchLabels
                .map()
                .keySet()
                .forEach(key -> labels.put(key, matchLabels.at(key).string()));
        List<LabelSelectorRequirement> requirements = new ArrayList<>();
        setting.at("matchExpressions").items().forEach(item -> requirements.add(requirement(item)));
        return labels.isEmpty() && requirements.isEmpty() ? null : new LabelSelector(requirements, labels);
    }

    private static LabelSelectorRequirement requirement(YamlPlace item) {
        item.withOnly(List.of("key", "operator", "values"));
        String operator = item.at("operator").requiredString();
        List<String> values =
                item.at("values").items().stream().map(YamlPlace::string).toList();
        boolean needsValues = operator.equals("In") || operator.equals("NotIn");
        if (!needsValues && !operator.equals("Exists") && !operator.equals("DoesNotExist")) {
            throw item.at("operator").error("operator must be In, NotIn, Exists or DoesNotExist, not " + operator);
        }
        if (needsValues == values.isEmpty()) {
            throw item.at("values").error(operator + (needsValues ? " needs values" : " takes no values"));
        }
        return new LabelSelectorRequirement(item.at("key").requiredString(), operator, values);
    }
}
