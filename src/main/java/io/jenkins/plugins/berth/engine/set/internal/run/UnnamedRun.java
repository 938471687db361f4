package io.jenkins.plugins.berth.engine.set.internal.run;

import io.jenkins.plugins.berth.engine.release.Revision;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * Names a planned run that has neither a token nor an id, so that the same command finds it again after a kill. The name
 * tells what the run started from and how many members it was to change, and the members' marks tell how far it came.
 */
public final class UnnamedRun {
    private static final Pattern NAME = Pattern.compile("set:(from-([0-9a-f]+)-to-(\\d{1,9})-[^:]+):.*");

    private final Members members;

    public UnnamedRun(Members members) {
        this.members = members;
    }

    /** The name of the run that was cut short, if these are its inputs, or else a new one. It marks the members. */
    public String name() {
        String name = members.all().stream()
                .map(member -> member.latestOperation)
                .flatMap(operation -> NAME.matcher(operation).results())
                .map(found -> new Earlier(found.group(1), found.group(2), Integer.parseInt(found.group(3))))
                .distinct()
                .filter(earlier -> isUnfinished(earlier) && hasTheseInputs(earlier))
                .map(Earlier::name)
                .findFirst()
                .orElseGet(this::newName);
        for (Member member : members.all()) {
            Optional<RunMark> own = RunMark.parse(member.latestOperation, name);
            member.mark = own.orElse(member.mark.ofRun(name));
            if (own.isPresent()) {
                member.carryOn();
            }
        }
        if (members.all().stream().anyMatch(member -> member.begun)) {
            members.events().progress("Carrying on with a run of this set that was cut short");
        }
        return name;
    }

    private record Earlier(String name, String inputs, int changes) {}

    private String newName() {
        return "from-" + SetToken.inputsOf(members, member -> member.mark) + "-to-"
                + members.where(Member::changes).size() + "-" + UUID.randomUUID();
    }

    private boolean hasTheseInputs(Earlier earlier) {
        return earlier.inputs()
                .equals(SetToken.inputsOf(members, member -> RunMark.parse(member.latestOperation, earlier.name())
                        .orElse(member.mark)));
    }

    /** A run that has ended has left all its changes standing, or none. */
    private boolean isUnfinished(Earlier earlier) {
        int standing = 0;
        for (Member member : members.all()) {
            Optional<RunMark> mark = RunMark.parse(member.latestOperation, earlier.name());
            Revision latest = member.latest;
            if (mark.isEmpty() || latest == null || latest.status() == RevisionStatus.FAILED) {
                continue;
            }
            if (latest.status() != RevisionStatus.DEPLOYED && latest.status() != RevisionStatus.UNINSTALLED) {
                return true;
            }
            if (!mark.get().undoing() && latest.number() <= mark.get().latest() + 1) {
                standing++;
            }
        }
        return standing > 0 && standing < earlier.changes();
    }
}
