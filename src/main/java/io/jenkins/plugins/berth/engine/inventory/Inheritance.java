package io.jenkins.plugins.berth.engine.inventory;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** The variables that hosts get from their groups. Each group is looked at once, however deeply they are nested. */
final class Inheritance {
    /** Any group's file wins over what any group declares in the inventory itself. */
    private record Setting(boolean inFile, Group group, @Nullable Object value) {
        static final Comparator<Setting> PRECEDENCE =
                Comparator.comparing(Setting::inFile).thenComparing(Setting::group, Group.PRECEDENCE);
    }

    private final Map<Group, Map<String, Setting>> settings = new HashMap<>();

    /** Prepares for hosts that the given groups name. */
    Inheritance(Set<Group> direct, VariableFiles files) {
        List<Group> parentsFirst =
                Group.withAncestors(direct).stream().sorted(Group.PRECEDENCE).toList();
        Map<Group, Integer> heirsLeft = new HashMap<>();
        parentsFirst.forEach(group -> group.parents.forEach(parent -> heirsLeft.merge(parent, 1, Integer::sum)));
        for (Group group : parentsFirst) {
            Map<String, Setting> own = new HashMap<>();
            for (Group parent : group.parents) {
                Map<String, Setting> inherited = of(parent);
                boolean lastUse = heirsLeft.merge(parent, -1, Integer::sum) == 0 && !direct.contains(parent);
                if (lastUse) {
                    settings.remove(parent);
                }
                if (lastUse && own.isEmpty()) {
                    own = inherited;
                } else {
                    merge(inherited, own);
                }
            }
            merge(settingsOf(group, false, group.variables), own);
            merge(settingsOf(group, true, files.variablesOf(group.name)), own);
            settings.put(group, own);
        }
    }

    Map<String, Object> variablesFrom(Set<Group> groups) {
        Map<String, Setting> all = new HashMap<>();
        groups.forEach(group -> merge(of(group), all));
        Map<String, Object> variables = new HashMap<>();
        all.forEach((name, setting) -> variables.put(name, setting.value()));
        return variables;
    }

    private Map<String, Setting> of(Group group) {
        return Objects.requireNonNull(settings.get(group));
    }

    private static Map<String, Setting> settingsOf(Group group, boolean inFile, Map<String, Object> variables) {
        Map<String, Setting> named = new HashMap<>();
        variables.forEach((name, value) -> named.put(name, new Setting(inFile, group, value)));
        return named;
    }

    private static void merge(Map<String, Setting> from, Map<String, Setting> into) {
        from.forEach((name, setting) -> into.merge(name, setting, BinaryOperator.maxBy(Setting.PRECEDENCE)));
    }
}
