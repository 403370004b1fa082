# Tamil suffixes as they stand alone, from the outermost slot of a word to the innermost.
slots:
  - [உம், ஆ, ஓ]
  - [இலிருந்து, இலுள்ள, இற்கான, உக்கான, இற்காக, உக்காக, இற்கு, உக்கு, உடன், இல், இன், ஆல், ஆக, ஆன, ஐ]
  - [கள்]

# Before all others, a final ம் becomes த்த்: ஆவணம் gives ஆவணமும், but ஆவணத்தில்.
on_plain_stem: [உம், ஆ, ஓ, ஆக, ஆன]
