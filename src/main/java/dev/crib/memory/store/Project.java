package dev.crib.memory.store;

import dev.crib.base.text.Ids;
import dev.crib.base.text.Text;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * A repository, whichever clone or worktree it is reached through.
 *
 * @param id the name of its folder in the store
 * @param identities what it is recognised by: {@code remote:}, {@code root:}, {@code path:} or {@code workspace:}
 */
public record Project(Scope id, String name, List<String> identities) {
    static Project named(String name, String identity) {
        String slug = Text.slug(name);
        return new Project(
                new Scope((slug.isEmpty() ? "project" : slug) + "-"
                        + Ids.hash(identity).substring(0, 8)),
                name,
                List.of(identity));
    }

    List<String> identitiesOf(String type) {
        return identities.stream()
                .filter(identity -> identity.startsWith(type))
                .map(identity -> identity.substring(type.length()))
                .toList();
    }

    Project knownAlsoAs(Collection<String> more) {
        return new Project(
                id,
                name,
                Stream.concat(identities.stream(), more.stream()).distinct().toList());
    }
}
