package io.jenkins.plugins.berth.engine.template.internal.value;

import io.jenkins.plugins.berth.engine.template.HostObject;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A slice whose elements are not {@code any}, or a nil slice, which encodes as null instead of {@code []}. */
public final class TypedList extends AbstractList<@Nullable Object> implements HostObject {
    private final String elementType;
    private final @Nullable List<@Nullable Object> elements;

    public TypedList(String elementType, @Nullable Collection<?> elements) {
        this.elementType = elementType;
        this.elements = elements == null ? null : new ArrayList<>(elements);
    }

    public static TypedList nil(String elementType) {
        return new TypedList(elementType, null);
    }

    boolean isNil() {
        return elements == null;
    }

    @Override
    public String typeName() {
        return "[]" + elementType;
    }

    @Override
    public String elementType() {
        return elementType;
    }

    @Override
    public @Nullable Object get(int index) {
        return Objects.requireNonNull(elements).get(index);
    }

    @Override
    public @Nullable Object set(int index, @Nullable Object element) {
        return Objects.requireNonNull(elements).set(index, element);
    }

    @Override
    public int size() {
        return elements == null ? 0 : elements.size();
    }

    /** A {@code []string}. */
    public static TypedList ofStrings(Collection<String> strings) {
        return new TypedList(GoTypes.STRING, strings);
    }
}
