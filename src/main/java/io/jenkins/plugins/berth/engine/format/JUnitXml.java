package io.jenkins.plugins.berth.engine.format;

import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Results in the XML of JUnit, which build servers read. */
public final class JUnitXml {
    /**
     * One result.
     *
     * @param failure empty if the case passed
     * @param output what it printed
     */
    public record Case(String suite, String name, Duration time, String failure, String output) {}

    private JUnitXml() {}

    public static String write(List<Case> cases) {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            start(xml, "testsuites");
            for (String suite : cases.stream().map(Case::suite).distinct().toList()) {
                List<Case> own =
                        cases.stream().filter(each -> each.suite.equals(suite)).toList();
                start(xml, "testsuite");
                xml.writeAttribute("name", legal(suite));
                xml.writeAttribute("tests", Integer.toString(own.size()));
                xml.writeAttribute(
                        "failures",
                        Long.toString(own.stream()
                                .filter(each -> !each.failure.isEmpty())
                                .count()));
                for (Case each : own) {
                    write(xml, each);
                }
                xml.writeEndElement();
            }
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return text + "\n";
    }

    private static void write(XMLStreamWriter xml, Case each) throws XMLStreamException {
        start(xml, "testcase");
        xml.writeAttribute("classname", legal(each.suite));
        xml.writeAttribute("name", legal(each.name));
        xml.writeAttribute("time", String.format(Locale.ROOT, "%.3f", each.time.toMillis() / 1000.0));
        if (!each.failure.isEmpty()) {
            start(xml, "failure");
            xml.writeAttribute("message", legal(each.failure.lines().findFirst().orElse("")));
            xml.writeCharacters(legal(each.failure));
            xml.writeEndElement();
        }
        if (!each.output.isEmpty()) {
            start(xml, "system-out");
            xml.writeCharacters(legal(each.output));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private static void start(XMLStreamWriter xml, String element) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
    }

    /** XML has no way to spell most control characters. */
    private static String legal(String text) {
        return text.replaceAll("[^\\t\\n\\r\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]", "\uFFFD");
    }
}
