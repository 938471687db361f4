package io.jenkins.plugins.berth.cli.sandbox;

import io.jenkins.plugins.berth.engine.BerthException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.random.RandomGenerator;

/** The loopback ports of one control plane. */
record Ports(int apiServer, int etcdClient, int etcdPeer) {
    static final String HOST = "127.0.0.1";

    // Below the node ports and the system's ephemeral range, where an outgoing connection could take the port
    // before its server has started, or while it restarts.
    private static final int FIRST = 10_300;
    private static final int LAST = 26_999;

    static Ports free(RandomGenerator random) {
        int[] free = random.ints(200, FIRST, LAST + 1)
                .distinct()
                .filter(Ports::isFree)
                .limit(3)
                .toArray();
        if (free.length < 3) {
            throw new BerthException("found no free ports on " + HOST + " between " + FIRST + " and " + LAST);
        }
        return new Ports(free[0], free[1], free[2]);
    }

    static String url(int port) {
        return "https://" + HOST + ":" + port;
    }

    private static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.isBound();
        } catch (IOException taken) {
            return false;
        }
    }
}
