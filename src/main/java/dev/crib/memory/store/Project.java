package dev.crib.memory.store;

import dev.crib.base.text.Ids;
import dev.crib.base.text.Text;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;

/**
 * A repository, whichever clone or worktree it is reached through.
 *
 * @param id the name of its folder in the store
 * @param identities what it is recognised by: {@code remote:}, {@code root:}, {@code path:} or {@code workspace:}
 */
public record Project(Scope id, String name, List<String> identities) {
    static Project named(String name, String identity) {
        String slug = Text.slug(name);
        String id =
                (slug.isEmpty() ? "project" : slug) + "-" + Ids.hash(identity).substring(0, 8);
        return new Project(new Scope(id), name, List.of(identity));
    }

    List<String> identitiesOf(String type) {
        return identities.stream()
                .filter(identity -> identity.startsWith(type))
                .map(identity -> identity.substring(type.length()))
                .toList();
    }

    boolean isKnownAs(String identity) {
        return identities.contains(identity);
    }

    Project knownAlsoAs(Collection<String> more) {
        var all = new LinkedHashSet<>(identities);
        all.addAll(more);
        return new Project(id, name, List.copyOf(all));
    }
}
