package io.jenkins.plugins.berth.engine.inventory;

import java.util.AbstractList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names of some groups and all above them, except {@code all}. Few callers read them, so they are found only then. */
final class GroupNames extends AbstractList<String> {
    private final Set<Group> direct;
    private volatile @Nullable List<String> names;

    GroupNames(Set<Group> direct) {
        this.direct = direct;
    }

    @Override
    public String get(int index) {
        return names().get(index);
    }

    @Override
    public int size() {
        return names().size();
    }

    private List<String> names() {
        List<String> known = names;
        if (known == null) {
            known = Group.withAncestors(direct).stream()
                    .map(group -> group.name)
                    .filter(name -> !name.equals(Group.ALL))
                    .sorted()
                    .toList();
            names = known;
        }
        return known;
    }
}
