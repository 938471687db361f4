package io.jenkins.plugins.berth.testing;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lists what other people's code can link against, one fact a line, for {@link Promises}. */
public final class PublicClasses {
    private static final String BERTH = "io.jenkins.plugins.berth.";

    private PublicClasses() {}

    /** The public classes that were compiled together with this one, apart from those of internal packages. */
    public static List<Class<?>> beside(Class<?> anchor)
            throws IOException, URISyntaxException, ClassNotFoundException {
        Path root = Path.of(
                anchor.getProtectionDomain().getCodeSource().getLocation().toURI());
        List<Class<?>> classes = new ArrayList<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.toList()) {
                String name = root.relativize(file).toString().replace(File.separatorChar, '.');
                if (name.endsWith(".class")) {
                    classes.add(Class.forName(name.replaceFirst("\\.class$", ""), false, anchor.getClassLoader()));
                }
            }
        }
        return classes.stream().filter(PublicClasses::isApi).toList();
    }

    /** Inherited members count as the class's own, so moving one to a superclass takes nothing away. */
    public static Stream<String> describe(Class<?> type) {
        Stream<String> parents = supertypes(type)
                .filter(parent -> isApi(parent) && parent != Object.class)
                .map(parent -> "is a " + name(parent));
        Stream<String> constructors = Arrays.stream(type.getConstructors())
                .filter(PublicClasses::isCallable)
                .map(constructor -> "new" + parameters(constructor));
        Stream<String> methods = Arrays.stream(type.getMethods())
                .filter(method -> isOurs(method.getDeclaringClass()) && isCallable(method))
                .filter(method -> !comesWithALibraryType(type, method))
                .map(method -> member(method, method.getReturnType()) + parameters(method));
        Stream<String> fields = Arrays.stream(type.getFields())
                .filter(field -> isOurs(field.getDeclaringClass()))
                .map(field -> member(field, field.getType()));
        return Stream.of(Stream.of(type.isInterface() ? "interface" : "class"), parents, constructors, methods, fields)
                .flatMap(facts -> facts)
                .map(fact -> name(type) + ": " + fact);
    }

    private static boolean isApi(Class<?> type) {
        return Modifier.isPublic(type.getModifiers())
                && !type.getName().contains(".internal.")
                && (type.getEnclosingClass() == null || isApi(type.getEnclosingClass()));
    }

    private static boolean isOurs(Class<?> type) {
        return type.getName().startsWith(BERTH);
    }

    private static boolean isCallable(Executable executable) {
        return Arrays.stream(executable.getParameterTypes()).allMatch(PublicClasses::isApi);
    }

    /** Such as {@code toString}, which can be called whether or not the class overrides it. */
    private static boolean comesWithALibraryType(Class<?> type, Method method) {
        return supertypes(type)
                .filter(parent -> !isOurs(parent))
                .flatMap(parent -> Arrays.stream(parent.getMethods()))
                .anyMatch(other -> other.getName().equals(method.getName())
                        && other.getReturnType() == method.getReturnType()
                        && Arrays.equals(other.getParameterTypes(), method.getParameterTypes()));
    }

    private static Stream<Class<?>> supertypes(Class<?> type) {
        return Stream.<Class<?>>concat(Stream.ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()))
                .flatMap(parent -> Stream.concat(Stream.of(parent), supertypes(parent)));
    }

    private static String member(Member member, Class<?> type) {
        return (Modifier.isStatic(member.getModifiers()) ? "static " : "") + name(type) + " " + member.getName();
    }

    private static String parameters(Executable executable) {
        return Arrays.stream(executable.getParameterTypes())
                .map(PublicClasses::name)
                .collect(Collectors.joining(", ", "(", ")"));
    }

    private static String name(Class<?> type) {
        return type.getTypeName().replace(BERTH, "").replace("java.lang.", "");
    }
}
