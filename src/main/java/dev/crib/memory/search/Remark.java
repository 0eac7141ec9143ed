package dev.crib.memory.search;

import static java.util.function.Predicate.not;

import dev.crib.base.text.Text;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.NoteId;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.util.BytesRef;

/** A clause that the person typed in a session. The index holds it with its terms, so no prompt has to cut it up. */
public record Remark(NoteId session, Instant time, String text, TermSet terms) {
    private static final int QUOTED = 120;

    /** The latest first. */
    static List<Remark> in(NoteId session, List<Conversation.Entry> entries) {
        return entries.reversed().stream()
                .filter(entry -> entry.type().isTyped())
                .flatMap(entry -> Wording.sentences(entry.text()).stream()
                        .filter(not(Wording::asks))
                        .flatMap(sentence -> Wording.clauses(sentence).stream())
                        .map(clause -> new Remark(session, entry.time(), Text.clip(clause, QUOTED), termsOf(clause))))
                .filter(remark -> remark.terms.size() >= Remarks.LEAST_SHARED)
                .toList();
    }

    public static TermSet termsOf(String text) {
        return new TermSet(Word.significant(text).stream()
                .filter(word -> word.term().codePoints().anyMatch(Character::isLetter))
                .filter(word -> word.isWide() || !word.stacked())
                .map(Word::root)
                .toList());
    }

    static BytesRef encode(List<Remark> remarks) {
        var out = new ByteBuffersDataOutput();
        for (Remark remark : remarks) {
            out.writeString(remark.session.value());
            out.writeLong(remark.time.getEpochSecond());
            out.writeString(remark.text);
            out.writeInt(remark.terms.size());
            remark.terms.hashes().forEach(out::writeInt);
        }
        return new BytesRef(out.toArrayCopy());
    }

    static List<Remark> decode(BytesRef bytes) throws IOException {
        var in = new ByteArrayDataInput(bytes.bytes, bytes.offset, bytes.length);
        var remarks = new ArrayList<Remark>();
        while (!in.eof()) {
            var session = new NoteId(in.readString());
            Instant time = Instant.ofEpochSecond(in.readLong());
            String text = in.readString();
            int[] hashes = new int[in.readInt()];
            for (int at = 0; at < hashes.length; at++) hashes[at] = in.readInt();
            remarks.add(new Remark(session, time, text, new TermSet(hashes)));
        }
        return remarks;
    }
}
