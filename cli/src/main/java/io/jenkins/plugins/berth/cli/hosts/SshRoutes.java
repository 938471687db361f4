package io.jenkins.plugins.berth.cli.hosts;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.claim.Login;
import io.jenkins.plugins.berth.engine.inventory.Host;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out how to reach hosts. As with Ansible, flags and the inventory win over OpenSSH's configuration. */
final class SshRoutes {
    private static final int MOST_JUMPS = 8;
    private static final Pattern JUMP = Pattern.compile("(?:ssh://)?(?:(.+)@)?(?:\\[(.+)]|([^:@]+))(?::(\\d+))?");
    private static final Map<String, String> KEYWORDS_OF_FLAGS =
            Map.of("-J", "proxyjump", "-i", "identityfile", "-l", "user", "-p", "port");

    private final Login login;
    private final SshOptions options;
    private final Map<String, String> environment;
    private final Events events;
    private final Path home;
    private final Map<String, SshConfig> configs = new HashMap<>();
    private final Set<String> warned = new HashSet<>();

    /** What applies to one machine, the strongest first. */
    private record Settings(SshConfig config, List<SshConfig.Setting> all) {
        Stream<SshConfig.Setting> named(String... keywords) {
            return all.stream().filter(setting -> List.of(keywords).contains(setting.keyword()));
        }

        Optional<String> first(String keyword) {
            return named(keyword).findFirst().map(setting -> setting.words().get(0));
        }

        boolean is(String keyword, String... values) {
            return List.of(values).contains(first(keyword).orElse("").toLowerCase(Locale.ROOT));
        }
    }

    SshRoutes(Login login, SshOptions options, Map<String, String> environment, Events events) {
        this.login = login;
        this.options = options;
        this.environment = environment;
        this.events = events;
        home = Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")));
    }

    boolean knowsUserOf(Host host) {
        return settingsOf(host).first("user").isPresent();
    }

    SshTarget to(Host host) {
        Object connection = host.variables().getOrDefault("ansible_connection", "ssh");
        if (!String.valueOf(connection).matches("(?:.*\\.)?(?:ssh|smart|paramiko|paramiko_ssh|libssh)")) {
            throw new BerthException("the host " + host.name() + " is reached by " + connection + ", not by SSH");
        }
        String password =
                host.password().filter(text -> !Host.needsAnsible(text)).orElse(null);
        return target(host.name(), host.address().orElseThrow(), settingsOf(host), password, 0);
    }

    private Settings settingsOf(Host host) {
        List<SshConfig.Setting> given = new ArrayList<>();
        login.portOn(host).ifPresent(port -> given.add(setting("port", plain(host, "port", port))));
        login.userOn(host).ifPresent(user -> given.add(setting("user", plain(host, "user", user))));
        options.privateKey()
                .map(Path::toString)
                .or(host::privateKeyFile)
                .or(login.defaults()::privateKeyFile)
                .ifPresent(file -> given.add(setting("identityfile", file.replace("%", "%%"))));
        for (String variable : List.of("ansible_ssh_args", "ansible_ssh_common_args", "ansible_ssh_extra_args")) {
            if (host.variables().get(variable) instanceof String text) {
                if (Host.needsAnsible(text)) {
                    warnOnce(variable + " holds Jinja, and is not used");
                } else {
                    given.addAll(ofArguments(SshConfig.wordsOf(text)));
                }
            }
        }
        String file = options.config()
                .or(() -> new Settings(config("none"), given).first("-F"))
                .orElse("");
        return settings(plain(host, "address", host.address().orElseThrow()), given, config(file));
    }

    private static Settings settings(String alias, List<SshConfig.Setting> given, SshConfig config) {
        return new Settings(
                config,
                Stream.concat(given.stream(), config.settingsFor(alias).stream())
                        .toList());
    }

    /** The options among the arguments of {@code ssh}. Another word counts as the keyword {@code -}. */
    private static List<SshConfig.Setting> ofArguments(List<String> words) {
        List<SshConfig.Setting> settings = new ArrayList<>();
        for (Iterator<String> each = words.iterator(); each.hasNext(); ) {
            String word = each.next();
            if (word.matches("-[BbcDEeFIiJLlmOopQRSWw].*")) {
                String flag = word.substring(0, 2);
                String value = word.length() > 2 || !each.hasNext() ? word.substring(2) : each.next();
                (flag.equals("-o")
                                ? SshConfig.Setting.parse(value)
                                : Optional.of(setting(KEYWORDS_OF_FLAGS.getOrDefault(flag, flag), value)))
                        .ifPresent(settings::add);
            } else if (!word.startsWith("-")) {
                settings.add(setting("-", word));
            }
        }
        return settings;
    }

    private SshTarget target(String name, String alias, Settings settings, @Nullable String password, int jumps) {
        String port = settings.first("port").orElse("22");
        if (!SshTarget.isPort(port)) {
            throw new BerthException("the port of the host " + name + " must be from 1 to 65535");
        }
        String address = settings.first("hostname")
                .map(text -> text.replace("%h", alias))
                .orElse(alias);
        String user = settings.first("user").orElse(System.getProperty("user.name"));
        Map<String, String> tokens = Map.of(
                "%%",
                "%",
                "%d",
                home.toString(),
                "%h",
                address,
                "%n",
                alias,
                "%p",
                port,
                "%r",
                user,
                "%u",
                System.getProperty("user.name"));
        Function<String, Path> path = text -> settings.config()
                .path(Pattern.compile("%.")
                        .matcher(text)
                        .replaceAll(
                                token -> Matcher.quoteReplacement(tokens.getOrDefault(token.group(), token.group()))));
        List<Path> knownHosts = options.knownHosts()
                .map(List::of)
                .or(() -> settings.named("userknownhostsfile")
                        .findFirst()
                        .map(setting -> setting.words().stream().map(path).toList()))
                .orElse(List.of(home.resolve(".ssh").resolve("known_hosts")));
        Optional<String> keyAlias = settings.first("hostkeyalias");
        SshTarget.Trust trust = new SshTarget.Trust(
                knownHosts,
                keyAlias.orElse(address),
                keyAlias.isPresent() ? 22 : Integer.parseInt(port),
                options.acceptsNewHosts() || settings.is("stricthostkeychecking", "accept-new", "no", "off"));
        return new SshTarget(
                name,
                address,
                Integer.parseInt(port),
                user,
                trust,
                credentials(settings, path, password),
                via(name, settings, jumps));
    }

    private SshTarget.Credentials credentials(
            Settings settings, Function<String, Path> path, @Nullable String password) {
        List<Path> named = settings.named("identityfile")
                .map(setting -> path.apply(setting.words().get(0)))
                .distinct()
                .toList();
        List<Path> usual = Stream.of("id_ed25519", "id_ecdsa", "id_rsa")
                .map(home.resolve(".ssh")::resolve)
                .filter(Files::exists)
                .toList();
        String socket = settings.first("identityagent").orElse("SSH_AUTH_SOCK");
        if (socket.equals("SSH_AUTH_SOCK") || socket.startsWith("$")) {
            socket = environment.getOrDefault(socket.replaceAll("[${}]", ""), "none");
        }
        return new SshTarget.Credentials(
                named.isEmpty() ? usual : named,
                !named.isEmpty(),
                settings.is("identitiesonly", "yes"),
                socket.equals("none") || socket.isEmpty() ? null : path.apply(socket),
                password);
    }

    private @Nullable SshTarget via(String name, Settings settings, int jumps) {
        SshConfig.Setting proxy =
                settings.named("proxyjump", "proxycommand").findFirst().orElse(null);
        if (proxy == null || proxy.words().get(0).equalsIgnoreCase("none")) {
            return null;
        }
        if (jumps == MOST_JUMPS) {
            throw new BerthException("the jump hosts of " + name + " lead through each other without end");
        }
        List<SshConfig.Setting> given = new ArrayList<>();
        String hop = proxy.words().get(0);
        if (proxy.keyword().equals("proxycommand")) {
            Settings command = new Settings(
                    settings.config(),
                    ofArguments(proxy.words().subList(1, proxy.words().size())));
            if (!hop.matches("(?:.*/)?ssh")
                    || !command.is("-W", "%h:%p", "[%h]:%p")
                    || command.first("-").isEmpty()) {
                warnOnce(
                        "a ProxyCommand is not run, and only \"ssh -W %h:%p HOST\" is understood; connecting directly");
                return null;
            }
            given.addAll(command.all());
            hop = command.first("-").orElseThrow();
        } else if (hop.contains(",")) {
            given.add(setting("proxyjump", hop.substring(0, hop.lastIndexOf(','))));
            hop = hop.substring(hop.lastIndexOf(',') + 1);
        }
        Matcher parts = JUMP.matcher(hop);
        if (!parts.matches()) {
            throw new BerthException("the jump host of " + name + " must be [USER@]HOST[:PORT], not " + hop);
        }
        Optional.ofNullable(parts.group(1)).ifPresent(user -> given.add(setting("user", user)));
        Optional.ofNullable(parts.group(4)).ifPresent(port -> given.add(setting("port", port)));
        String alias = parts.group(parts.group(2) == null ? 3 : 2);
        return target("the jump host " + alias, alias, settings(alias, given, settings.config()), null, jumps + 1);
    }

    private SshConfig config(String file) {
        return configs.computeIfAbsent(file, name -> {
            SshConfig config = new SshConfig(home, events);
            Path path = config.path(name.isEmpty() ? "~/.ssh/config" : name);
            if (name.isEmpty() ? Files.exists(path) : !name.equals("none")) {
                config.read(path);
            }
            return config;
        });
    }

    private void warnOnce(String message) {
        if (warned.add(message)) {
            events.warning(message);
        }
    }

    private static SshConfig.Setting setting(String keyword, String value) {
        return new SshConfig.Setting(keyword, List.of(value));
    }

    private static String plain(Host host, String what, String setting) {
        if (Host.needsAnsible(setting)) {
            throw new BerthException("the " + what + " of the host " + host.name()
                    + " is a Jinja expression or vaulted; run Ansible under 'berth hosts claim' instead");
        }
        return setting;
    }
}
