"""Words that fill space: lorem ipsum, counting, and common words backwards or in ROT13."""

import codecs

import numpy as np
from icu4py.messageformat import MessageFormat

from gate.text.words import Words, read
from gate.writing.counts import Counts, Floats

# The placeholder text, and the passage of Cicero from which it was cut.
_LOREM = """
a ab accumsan accusamus accusantium ad adipisci adipiscing adipisicing aenean alias aliqua aliquam
aliquet aliquid aliquip amet anim animi ante aperiam aptent architecto arcu asperiores aspernatur
assumenda at atque auctor augue aut aute autem beatae bibendum blandit blanditiis cillum commodi
commodo condimentum congue consectetuer consectetur consequat consequatur consequuntur conubia
convallis corporis corrupti cras cubilia culpa cum cumque cupidatat cupiditate curabitur curae
cursus dapibus debitis delectus deleniti deserunt diam dicta dictum dictumst dignissim dignissimos
distinctio do dolor dolore dolorem doloremque dolores doloribus dolorum donec ducimus dui duis ea
eaque earum efficitur egestas eget eius eiusmod eleifend elementum eligendi elit enim eos erat eros
error esse est et etiam eu euismod eum eveniet ex excepteur excepturi exercitation exercitationem
expedita explicabo facere facilis facilisi facilisis fames faucibus felis fermentum feugiat finibus
fringilla fuga fugiat fugit fusce gravida habitant habitasse hac harum hendrerit hic himenaeos
iaculis id illo illum impedit imperdiet in inceptos incididunt incidunt integer interdum inventore
ipsa ipsam ipsum irure iste itaque iure iusto justo labore laboriosam laboris laborum lacinia lacus
laoreet laudantium lectus leo libero ligula litora lobortis lorem luctus maecenas magna magnam magni
magnis maiores malesuada massa mattis mauris maxime maximus metus mi minim minima minus modi
molestiae molestias molestie mollis mollit mollitia montes morbi mus nam nascetur natoque natus nec
necessitatibus nemo neque nesciunt netus nibh nihil nisi nisl nobis non nostra nostrud nostrum nulla
nullam numquam nunc obcaecati occaecat occaecati odio odit officia officiis omnis optio orci ornare
pariatur parturient pellentesque penatibus per perferendis perspiciatis pharetra phasellus placeat
placerat platea porro porta porttitor possimus posuere potenti praesent praesentium pretium primis
proident proin provident pulvinar purus quae quaerat quam quas quasi qui quia quibusdam quidem quis
quisquam quisque quo quod quos ratione recusandae reiciendis rem repellat repellendus reprehenderit
repudiandae rerum rhoncus ridiculus risus rutrum saepe sagittis sapien sapiente scelerisque sed sem
semper senectus sequi similique sint sit sociosqu sodales sollicitudin soluta sunt suscipit
suspendisse taciti tellus tempor tempora tempore temporibus tempus tenetur tincidunt torquent tortor
totam tristique turpis ullam ullamco ullamcorper ultrices ultricies unde urna ut varius vehicula vel
velit venenatis veniam veritatis vero vestibulum vitae vivamus viverra volutpat voluptas voluptate
voluptatem voluptates voluptatibus voluptatum vulputate
"""
_LISTED_SHARE = 0.01
_CIPHERED_WORDS = 2000
_COUNTED = (*range(200), *range(200, 1001, 100))
# wordfreq's codes that ICU knows by another.
_ICU_LOCALES = {"sh": "hr"}


def filler_shares(code: str, words: Words, shares: Floats) -> Counts:
    """Each word's share of the filler that has it, given the language's own word list."""
    spell = MessageFormat("{number, spellout}", _ICU_LOCALES.get(code, code))
    numbers = " ".join(spell.format({"number": number}) for number in _COUNTED)
    listed = np.unique(read([_LOREM, numbers], markup=False).ids)
    ids, weights = [listed], [np.full(len(listed), _LISTED_SHARE)]
    places = zip(words.starts[:_CIPHERED_WORDS], words.ends, strict=False)
    common = [words.shown[start:end] for start, end in places]
    rot13 = [codecs.encode(word, "rot13") if word.isascii() else "" for word in common]
    for versions in ([word[::-1] for word in common], rot13):
        ciphered = read(versions, markup=False)
        # Where no spaces mark the words, a reversed one falls into pieces, which are innocent.
        whole = np.flatnonzero(np.diff(ciphered.part_bounds) == 1)
        ids.append(ciphered.ids.take(ciphered.part_bounds.take(whole)))
        weights.append(shares.take(whole))
    return Counts.of(np.concatenate(ids), np.concatenate(weights))
