package io.jenkins.plugins.berth.engine.set;

import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import io.jenkins.plugins.berth.engine.release.Revision;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The plan of a set, or what deploying it did.
 *
 * @param members each after those that it needs
 * @param token a plan's token; otherwise empty
 */
public record SetReport(String environment, List<SetMember> members, String token) implements Serializable {
    public SetReport {
        members = List.copyOf(members);
    }

    public boolean hasChanges() {
        return members.stream().anyMatch(member -> member.change() != SetMember.Change.NONE);
    }

    /** Such as {@code 2 to install, 1 to upgrade, 7 unchanged}, or {@code 2 done, 1 failed, 7 not started}. */
    public String summary() {
        Map<String, Long> counts = members.stream()
                .sorted(Comparator.comparing((SetMember member) -> member.state() == SetMember.State.UNCHANGED)
                        .thenComparing(SetMember::state)
                        .thenComparing(SetMember::change))
                .collect(Collectors.groupingBy(SetReport::word, LinkedHashMap::new, Collectors.counting()));
        return counts.entrySet().stream()
                .map(count -> count.getValue() + " " + count.getKey())
                .collect(Collectors.joining(", "));
    }

    /** What a plan changes, member by member, for a terminal or a log. */
    public String planText() {
        StringBuilder text = new StringBuilder();
        for (SetMember member : members) {
            ReleasePlan plan = member.plan();
            if (member.change() != SetMember.Change.NONE) {
                text.append(member.change()).append(' ').append(member.id());
                if (plan != null) {
                    text.append(" to revision ").append(plan.revision().number());
                    text.append(" (")
                            .append(plan.revision().chart())
                            .append("): ")
                            .append(plan.diff().summary());
                    plan.hooks().forEach(hook -> text.append("\n  HOOK: ").append(hook));
                    plan.diff().text().lines().forEach(line -> text.append("\n  ")
                            .append(line));
                }
                text.append('\n');
            }
        }
        return text.toString();
    }

    /** Plain maps and lists, for scripts. */
    public Map<String, Object> data() {
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("environment", environment);
        data.put("summary", summary());
        data.put("changed", hasChanges());
        data.put("token", token);
        data.put(
                "members", new ArrayList<>(members.stream().map(SetReport::data).toList()));
        return data;
    }

    private static Map<String, Object> data(SetMember member) {
        Optional<ReleasePlan> plan = Optional.ofNullable(member.plan());
        Optional<Revision> revision = Optional.ofNullable(member.deployment()).map(Deployment::revision);
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("id", member.id());
        data.put("name", member.release().name());
        data.put("namespace", member.release().namespace());
        data.put("kubeContext", member.kubeContext());
        data.put("needs", new ArrayList<>(member.needs()));
        data.put("change", member.change().toString());
        data.put("state", member.state().toString());
        data.put(
                "revision",
                revision.or(() -> plan.map(ReleasePlan::revision))
                        .map(Revision::number)
                        .orElse(0));
        data.put("diff", plan.map(planned -> planned.diff().text()).orElse(""));
        data.put("cause", member.cause());
        return data;
    }

    private static String word(SetMember member) {
        return member.state() == SetMember.State.PLANNED
                ? "to " + member.change()
                : member.state().toString();
    }
}
