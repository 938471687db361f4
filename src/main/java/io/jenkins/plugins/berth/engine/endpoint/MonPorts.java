package io.jenkins.plugins.berth.engine.endpoint;

/** The ports on which a monitor is reached; 0 for a protocol that it does not offer. */
record MonPorts(int msgr1, int msgr2) {
    static final int MSGR1 = 6789;
    static final int MSGR2 = 3300;

    static MonPorts wantedBy(MonRequest request) {
        return new MonPorts(request.msgr2Only ? 0 : request.port, request.version.speaksMsgr2() ? MSGR2 : 0);
    }

    /** Rook records one port: msgr1's, or msgr2's if that is the only one. */
    static MonPorts recordedAs(int port) {
        return new MonPorts(port == MSGR2 ? 0 : port, MSGR2);
    }

    int recorded() {
        return msgr1 == 0 ? msgr2 : msgr1;
    }

    /** Those of these ports whose protocols the client wants. */
    MonPorts usableBy(MonPorts wanted) {
        return new MonPorts(wanted.msgr1 == 0 ? 0 : msgr1, wanted.msgr2 == 0 ? 0 : msgr2);
    }

    String endpoint(String ip) {
        if (msgr2 == 0) {
            return new Address(ip, msgr1).toString();
        }
        return "[v2:" + new Address(ip, msgr2) + (msgr1 == 0 ? "" : ",v1:" + new Address(ip, msgr1)) + "]";
    }
}
