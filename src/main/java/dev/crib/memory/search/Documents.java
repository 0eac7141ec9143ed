package dev.crib.memory.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.system.Io;
import dev.crib.base.text.Body;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Filter.Mark;
import dev.crib.memory.store.Citations;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Shelf;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.SortedNumericDocValuesField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.util.BytesRef;

/** How a note is laid out in the index: a block of its passages, followed by the note itself. */
final class Documents {
    static final String TITLE = "title";
    static final String KEYWORDS = "keywords";
    static final String DECISIONS = "decisions";
    static final String TODOS = "todos";
    static final String BODY = "body";
    static final String PASSAGE = "passage";

    static final String PATH = "path";
    static final String ID = "id";
    static final String EXACT_TITLE = "exactTitle";
    static final String SIGNATURE = "signature";
    static final String FILE_NAME = "fileName";
    static final String SOURCE = "source";
    static final String OVERLAY = "overlay";

    /** After an overlay's name, it stands for those of its notes that outlive a merge. */
    static final String HANDED_ON = "+";

    static final String BLOCK = "block";

    /** The mark of an earlier part of a conversation. */
    static final String PART = "PART";

    static final Set<String> BLOCK_ENDS = Set.of(Mark.NOTE.name(), PART);

    static final String SCOPE = "scope";
    static final String KIND = "kind";
    static final String SHELF = "shelf";
    static final String TOPIC = "topic";
    static final String BRANCH = "branch";
    static final String UPDATED = "updated";

    /** Marks that a filter can ask for. */
    static final String MARK = "mark";

    static final String FINGERPRINT = "fingerprint";

    /** A note as JSON or a passage's text. Doc values are not compressed, so they are quick to fetch. */
    static final String CONTENT = "content";

    /** What the person typed in the block's stretch of a conversation. */
    static final String REMARKS = "remarks";

    private static final FieldType COUNTED = textType(IndexOptions.DOCS_AND_FREQS);
    private static final FieldType POSITIONED = textType(IndexOptions.DOCS_AND_FREQS_AND_POSITIONS);

    private Documents() {}

    /** The note must be redacted. {@code latest} is the last part of a session's conversation. */
    static List<Document> of(Note note, long fingerprint, List<Conversation.Entry> latest) {
        var block = new ArrayList<Document>();
        Document own = filterable(note, "");
        if (Shelf.SEARCHABLE.contains(note.shelf())) addText(note, own, block, latest);
        addRemarks(note, latest, own);
        add(own, ID, note.id());
        add(own, EXACT_TITLE, Text.lower(note.title()));
        add(own, FILE_NAME, Text.lower(Io.stem(note.path())));
        add(own, SIGNATURE, note.get(Keys.SIGNATURE));
        if (!note.overlay().isEmpty() && note.isHandedOn()) add(own, OVERLAY, note.overlay() + HANDED_ON);
        Stream.concat(note.provenance().sources(), Citations.in(note)).forEach(source -> add(own, SOURCE, source));
        for (Mark mark : Mark.values()) {
            if (mark.test.test(note)) add(own, MARK, mark);
        }
        own.add(new NumericDocValuesField(FINGERPRINT, fingerprint));
        return ending(block, own);
    }

    /** An earlier part of a long conversation. Search finds it, and listings do not. */
    static List<Document> ofPart(Note note, Conversation.Part part) {
        var block = new ArrayList<Document>();
        Document own = filterable(note, part.name());
        List<Conversation.Entry> entries = part.entries().get();
        addPassages(Passages.ofConversation(entries), "", own, block);
        addRemarks(note, entries, own);
        add(own, MARK, PART);
        return ending(block, own);
    }

    /** The prompts of an unattended session were written by a program. */
    private static void addRemarks(Note session, List<Conversation.Entry> entries, Document own) {
        if (entries.isEmpty() || session.get(Keys.UNATTENDED)) return;
        List<Remark> remarks = Remark.in(session.id(), entries);
        if (remarks.isEmpty()) return;
        own.add(new BinaryDocValuesField(REMARKS, Remark.encode(remarks)));
        add(own, MARK, REMARKS);
    }

    private static List<Document> ending(List<Document> block, Document own) {
        block.add(own);
        block.forEach(Documents::withEveryField);
        return block;
    }

    /** Lucene scans for the length of a field that some documents lack, and looks up one that all have. */
    private static Document withEveryField(Document document) {
        for (String field : List.of(TITLE, KEYWORDS, DECISIONS, TODOS, BODY, PASSAGE)) {
            if (document.getField(field) == null) addWords(document, field, List.of());
        }
        return document;
    }

    /** Names one block: a file's own, or that of a part of its conversation. */
    static String block(Path file, String part) {
        return file + "\n" + part;
    }

    /** Stands for a file that cannot be read, so that it is tried again only when it changes. */
    static Document unreadable(Path file, long fingerprint) {
        var document = new Document();
        add(document, PATH, file);
        add(document, BLOCK, block(file, ""));
        document.add(new NumericDocValuesField(FINGERPRINT, fingerprint));
        return withEveryField(document);
    }

    /** {@code labels} count as words of the first passage. */
    private static void addPassages(List<String> passages, String labels, Document own, List<Document> block) {
        var body = new ArrayList<Word>();
        for (String text : passages) {
            List<Word> words = Word.in(text);
            body.addAll(words);
            if (block.isEmpty()) words.addAll(Word.in(labels));
            var passage = new Document();
            passage.add(own.getField(BLOCK));
            addWords(passage, PASSAGE, words);
            passage.add(new BinaryDocValuesField(CONTENT, new BytesRef(text)));
            block.add(passage);
        }
        addWords(own, BODY, body);
    }

    private static void addText(Note note, Document own, List<Document> block, List<Conversation.Entry> latest) {
        var passages = new ArrayList<>(Passages.cut(note.gist()));
        passages.addAll(Passages.ofConversation(latest));
        String names = note.givenName() + "\n" + note.topic();
        String keywords = String.join("\n", note.keywords());
        Body body = note.body();
        addPassages(passages, names + "\n" + keywords, own, block);
        addWords(own, TITLE, Word.in(note.title() + "\n" + names));
        addWords(own, KEYWORDS, Word.in(keywords));
        addWords(own, DECISIONS, Word.in(body.section(Body.DECISIONS)));
        addWords(own, TODOS, Word.in(body.section(Body.TODOS) + "\n" + body.section(Body.QUESTIONS)));
    }

    private static void addWords(Document document, String field, List<Word> words) {
        document.add(new Field(field, new WordStream(words), field.equals(BODY) ? POSITIONED : COUNTED));
    }

    /** What every block ends in: the note, and the fields that it is filtered by. */
    private static Document filterable(Note note, String part) {
        var document = new Document();
        add(document, BLOCK, block(note.path(), part));
        add(document, PATH, note.path());
        add(document, SCOPE, note.scope());
        add(document, KIND, note.kind());
        add(document, SHELF, note.shelf());
        add(document, OVERLAY, note.overlay());
        add(document, TOPIC, note.topic());
        add(document, BRANCH, note.branch());
        document.add(new SortedNumericDocValuesField(UPDATED, note.updated().toEpochMilli()));
        document.add(new BinaryDocValuesField(CONTENT, new BytesRef(encode(note))));
        return document;
    }

    /** Lucene refuses a term of over 32 KB. */
    private static void add(Document document, String field, Object term) {
        document.add(new StringField(field, Text.clip(term.toString(), 8000), Field.Store.NO));
    }

    private static String encode(Note note) {
        NoteLocation place = note.location();
        return Json.MAPPER
                .createArrayNode()
                .add(note.path().toString())
                .add(place.scope().id())
                .add(place.shelf().name())
                .add(place.name())
                .add(place.foreign())
                .add(note.content().values())
                .add(note.content().body())
                .add(note.id().value())
                .add(note.kind().name())
                .add(note.title())
                .add(note.created().toEpochMilli())
                .add(note.updated().toEpochMilli())
                .toString();
    }

    static Note decode(BytesRef bytes) throws IOException {
        Iterator<JsonNode> field =
                Json.MAPPER.readTree(bytes.bytes, bytes.offset, bytes.length).iterator();
        return new Note(
                Path.of(field.next().asText()),
                new NoteLocation(
                        new Scope(field.next().asText()),
                        Shelf.valueOf(field.next().asText()),
                        field.next().asText(),
                        field.next().asBoolean()),
                new FrontMatter("", (ObjectNode) field.next(), field.next().asText()),
                new NoteId(field.next().asText()),
                Kind.valueOf(field.next().asText()),
                field.next().asText(),
                Instant.ofEpochMilli(field.next().asLong()),
                Instant.ofEpochMilli(field.next().asLong()));
    }

    private static FieldType textType(IndexOptions options) {
        var type = new FieldType(TextField.TYPE_NOT_STORED);
        type.setIndexOptions(options);
        type.freeze();
        return type;
    }
}
