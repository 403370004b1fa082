# The Plural-Forms header of a gettext catalogue, and the languages that use it.
"nplurals=1; plural=0;": bo dz id ja jv km ko lo ms my su th vi yo zh
"nplurals=2; plural=(n != 1);": >-
  af az bg bn ca da de el en eo es et eu fi fo fy gl gu ha he hi hu hy it ka kk kn ku ky lb ml mn mr
  nb ne nl nn no or pa ps pt si so sq sv sw ta te tk tr ug ur uz
"nplurals=2; plural=(n > 1);": am br fa fil fr ln mg oc pt_BR ti tl
"nplurals=2; plural=(n%10 != 1 || n%100 == 11);": is mk
"nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);": be bs hr ru sr uk
"nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);": cs sk
"nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);": pl
"nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && (n%100<10 || n%100>=20) ? 1 : 2);": lt
"nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n != 0 ? 1 : 2);": lv
"nplurals=3; plural=(n==1 ? 0 : n==0 || (n%100>0 && n%100<20) ? 1 : 2);": ro
"nplurals=4; plural=(n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3);": sl
"nplurals=4; plural=(n==1 ? 0 : n==2 ? 1 : n!=8 && n!=11 ? 2 : 3);": cy
"nplurals=5; plural=(n==1 ? 0 : n==2 ? 1 : n>2 && n<7 ? 2 : n>6 && n<11 ? 3 : 4);": ga
"nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5);": ar
