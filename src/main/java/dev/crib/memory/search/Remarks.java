package dev.crib.memory.search;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingDouble;

import dev.crib.memory.store.NoteId;
import java.util.HashSet;
import java.util.List;

/**
 * What the person has said lately in a project. A term counts for less the more remarks hold it, which discounts the
 * small words of any language, and the person's own habits of speech.
 */
public final class Remarks {
    static final int MOST_STRETCHES = 100;
    static final int MOST = 3000;
    static final int LEAST_SHARED = 2;

    /** The cosine from which two remarks make one point. */
    private static final double ALIKE = 0.5;

    /** Counted as if there were this many more, so that a term has some weight in a new project. */
    private static final int UNSEEN = 20;

    private final List<Remark> remarks;

    /** By a term's hash. It is built after every turn, which is too often for a map. */
    private final short[] holders = new short[1 << 16];

    Remarks(List<Remark> remarks) {
        this.remarks = remarks;
        for (Remark remark : remarks) remark.terms().forEach(hash -> holders[slot(hash)]++);
    }

    /** The closest remark of each other session that made the point, the latest first. */
    public List<Remark> making(TermSet point, NoteId except) {
        var sessions = new HashSet<>(List.of(except));
        return remarks.stream()
                .filter(remark -> areAlike(point, remark.terms()))
                .sorted(comparingDouble(remark -> -cosine(point, remark.terms())))
                .filter(remark -> sessions.add(remark.session()))
                .sorted(comparing(Remark::time).reversed())
                .toList();
    }

    public boolean areAlike(TermSet first, TermSet second) {
        return first.shares(second, LEAST_SHARED) && cosine(first, second) >= ALIKE;
    }

    private double cosine(TermSet first, TermSet second) {
        return weigh(first.sharedWith(second)) / Math.sqrt(weigh(first) * weigh(second));
    }

    private double weigh(TermSet terms) {
        return terms.hashes()
                .mapToDouble(hash -> Math.log((remarks.size() + UNSEEN) / (holders[slot(hash)] + 1.0)))
                .map(rarity -> rarity * rarity)
                .sum();
    }

    private static int slot(int hash) {
        return (hash * 0x9E3779B9) >>> 16;
    }
}
