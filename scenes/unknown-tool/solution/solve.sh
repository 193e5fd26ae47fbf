depot lift ferry-co
# This also lifts the inn's hold in the south shed, which is easy to miss.
depot lift harbour-inn
for lot in "rope 40" "lantern 12" "tarp 7"; do
  depot draft north/$lot south
  depot post
done
depot hold south/rope 10 ferry-co
depot hold south/lantern 4 harbour-inn
depot hold south/pulley 2 harbour-inn
depot close north
