package io.jenkins.plugins.berth.engine.inventory;

/** How much an inventory may hold. Each is far above real inventories, and is stated in docs/inventory.md. */
final class Limits {
    static final int FILE_BYTES = 32 << 20;
    static final int HOSTS = 100_000;
    static final int HOST_MENTIONS = 1_000_000;
    static final int HOST_NAME_LENGTH = 1024;
    static final int VALUES = 5_000_000;
    static final int DEPTH = 100;

    private Limits() {}
}
