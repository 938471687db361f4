package io.jenkins.plugins.berth.engine.endpoint;

import java.util.regex.Pattern;

/** A Ceph user's key, and the keyring file that holds it. */
public final class CephKeyring {
    private static final String CLIENT = "client.";
    private static final Pattern USER = Pattern.compile("[\\w.@-]+");
    private static final Pattern KEY = Pattern.compile("[A-Za-z0-9+/]{16,}={0,2}");

    private final String user;
    private final String key;

    /** Takes {@code admin} or {@code client.admin}, and the key as {@code ceph auth get-key} prints it. */
    public CephKeyring(String user, String key) {
        this.user = user.startsWith(CLIENT) ? user.substring(CLIENT.length()) : user;
        this.key = key.strip();
        Checks.that(USER.matcher(this.user).matches(), "\"" + user + "\" is not the name of a Ceph user");
        Checks.that(
                KEY.matcher(this.key).matches(),
                "the Ceph key must be the one line of base64 that 'ceph auth get-key' prints");
    }

    /** Without {@code client.}, as {@code --id} takes it. */
    public String user() {
        return user;
    }

    public String key() {
        return key;
    }

    public String fileContent() {
        return "[" + CLIENT + user + "]\n\tkey = " + key + "\n";
    }
}
