package io.jenkins.plugins.berth.engine.semver;

/**
 * One comparison of a {@link Constraint}.
 *
 * @param base the version compared with, its wildcards read as zero
 * @param given how many of its three numbers come before the first wildcard or gap
 */
record Bound(String operator, Version base, int given) {
    boolean allows(Version version) {
        int order = version.compareTo(base);
        boolean partial = given == 1 || given == 2;
        return switch (operator) {
            case "<" -> order < 0;
            case ">=", "=>" -> order >= 0;
            case ">" -> partial ? comparePrefix(version, given) > 0 : order > 0;
            case "<=", "=<" -> given == 3 ? order <= 0 : comparePrefix(version, given == 1 ? 1 : 2) <= 0;
            case "!=" -> differs(version);
            case "^" -> order >= 0 && comparePrefix(version, caretLength()) == 0;
            case "~", "~>" -> order >= 0 && sharesTildePrefix(version);
            default -> given == 3 ? order == 0 : order >= 0 && sharesTildePrefix(version);
        };
    }

    private boolean differs(Version version) {
        return switch (given) {
            case 1 -> comparePrefix(version, 1) != 0;
            case 2 -> comparePrefix(version, 2) != 0 || !version.prerelease().equals(base.prerelease());
            default -> version.compareTo(base) != 0;
        };
    }

    private int caretLength() {
        if (base.major() != 0 || given == 1) {
            return 1;
        }
        return base.minor() != 0 || given == 2 ? 2 : 3;
    }

    private boolean sharesTildePrefix(Version version) {
        boolean anything = given == 0 || (given == 3 && (base.major() | base.minor() | base.patch()) == 0);
        return anything || comparePrefix(version, Math.min(given, 2)) == 0;
    }

    private int comparePrefix(Version version, int length) {
        int order = Long.compareUnsigned(version.major(), base.major());
        if (order == 0 && length > 1) {
            order = Long.compareUnsigned(version.minor(), base.minor());
        }
        return order == 0 && length > 2 ? Long.compareUnsigned(version.patch(), base.patch()) : order;
    }
}
