package io.jenkins.plugins.berth.engine.endpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.MongoCommandException;
import com.mongodb.MongoSecurityException;
import com.mongodb.WriteConcern;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.Program;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RealMongoTest {
    private static final String PASSWORD = "p@ss:w/rd +%é";
    private static final String PATIENT = "&serverSelectionTimeoutMS=120000&heartbeatFrequencyMS=500";

    @Test
    void threeMongodsFormAReplicaSetAtTheReturnedAddressesAndTheDriverUsesTheUri(@TempDir Path folder)
            throws IOException {
        Site site = new Site();
        site.deployReplset(3);
        ReplsetEndpoint endpoint = site.expose(site.replset("ClusterIP"));

        try (Daemons daemons = new Daemons()) {
            for (String member : endpoint.members()) {
                start(Address.parse(member).orElseThrow(), folder, daemons);
            }
            for (String member : endpoint.members()) {
                Eventually.holds(member + " to listen", () -> {
                    daemons.requireAlive();
                    return isListening(Address.parse(member).orElseThrow());
                });
            }
            initiate(endpoint.members());

            try (MongoClient client = MongoClients.create(endpoint.uri() + PATIENT)) {
                orders(client).withWriteConcern(WriteConcern.W3).insertOne(new Document("item", "anchor"));
                client.getDatabase("admin")
                        .runCommand(new Document("createUser", "shop")
                                .append("pwd", PASSWORD)
                                .append("roles", List.of()));
            }
            try (MongoClient client = MongoClients.create(endpoint.uri("shop", PASSWORD) + PATIENT)) {
                assertThat(orders(client).find().first()).containsEntry("item", "anchor");
                assertThat(client.getDatabase("admin")
                                .runCommand(new Document("hello", 1))
                                .getList("hosts", String.class))
                        .containsExactlyElementsOf(endpoint.members());
            }
            try (MongoClient client = MongoClients.create(endpoint.uri("shop", "wrong") + PATIENT)) {
                assertThatThrownBy(() -> orders(client).countDocuments()).isInstanceOf(MongoSecurityException.class);
            }
        }
    }

    private static void start(Address address, Path folder, Daemons daemons) throws IOException {
        daemons.start(
                Program.MONGOD.command(
                        "--replSet=rs0",
                        "--bind_ip=" + address.host(),
                        "--port=" + address.port(),
                        "--dbpath=" + Files.createDirectory(folder.resolve(address.host())),
                        "--nounixsocket",
                        "--oplogSize=16",
                        "--wiredTigerCacheSizeGB=0.25"),
                folder.resolve(address.host() + ".log"));
    }

    private static void initiate(List<String> members) {
        Document config = new Document("_id", "rs0")
                .append(
                        "members",
                        IntStream.range(0, members.size())
                                .mapToObj(id -> new Document("_id", id).append("host", members.get(id)))
                                .toList());
        try (MongoClient first = MongoClients.create("mongodb://" + members.get(0) + "/?directConnection=true")) {
            first.getDatabase("admin").runCommand(new Document("replSetInitiate", config));
            Eventually.holds("an election", () -> callsElection(first));
        }
    }

    /** Spares the ten seconds after which a member would call one by itself. */
    private static boolean callsElection(MongoClient member) {
        try {
            member.getDatabase("admin").runCommand(new Document("replSetStepUp", 1));
            return true;
        } catch (MongoCommandException notYet) {
            return false;
        }
    }

    private static boolean isListening(Address address) {
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(InetAddress.getAllByName(address.host())[0], address.port()));
            return true;
        } catch (IOException notYet) {
            return false;
        }
    }

    private static MongoCollection<Document> orders(MongoClient client) {
        return client.getDatabase("shop").getCollection("orders");
    }
}
