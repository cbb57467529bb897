# x runs east and y south. They follow the real places, and are for drawing only.
format: 1
name: Europe
rules: europe
regions:
  north-west:
    glasgow: {name: Glasgow, x: 105, y: 141}
    dublin: {name: Dublin, x: 62, y: 223}
    birmingham: {name: Birmingham, x: 155, y: 251}
    london: {name: London, x: 193, y: 283}
    randstad: {name: Randstad, x: 296, y: 260}
    vlaanderen: {name: Vlaanderen, x: 281, y: 298}
    rhein-ruhr: {name: Rhein-Ruhr, x: 345, y: 288}
  south-west:
    paris: {name: Paris, x: 246, y: 369}
    bordeaux: {name: Bordeaux, x: 183, y: 500}
    lyon: {name: Lyon, x: 299, y: 470}
    marseille: {name: Marseille, x: 310, y: 551}
    barcelona: {name: Barcelona, x: 242, y: 613}
    madrid: {name: Madrid, x: 116, y: 645}
    lisboa: {name: Lisboa, x: 0, y: 700}
  central:
    bremen: {name: Bremen, x: 384, y: 231}
    berlin: {name: Berlin, x: 482, y: 250}
    rhein-main: {name: Rhein-Main, x: 381, y: 328}
    stuttgart: {name: Stuttgart, x: 392, y: 372}
    muenchen: {name: München, x: 443, y: 393}
    praha: {name: Praha, x: 504, y: 329}
    katowice: {name: Katowice, x: 602, y: 324}
  south:
    zuerich: {name: Zürich, x: 378, y: 418}
    milano: {name: Milano, x: 392, y: 480}
    roma: {name: Roma, x: 463, y: 596}
    napoli: {name: Napoli, x: 501, y: 631}
    wien: {name: Wien, x: 546, y: 390}
    budapest: {name: Budapest, x: 603, y: 414}
    zagreb: {name: Zagreb, x: 537, y: 469}
  north:
    oslo: {name: Oslo, x: 425, y: 8}
    stockholm: {name: Stockholm, x: 582, y: 27}
    koebenhavn: {name: København, x: 464, y: 147}
    helsinki: {name: Helsinki, x: 729, y: 0}
    tallinn: {name: Tallinn, x: 725, y: 24}
    riga: {name: Riga, x: 711, y: 105}
    sankt-peterburg: {name: Sankt-Peterburg, x: 844, y: 8}
  east:
    warszawa: {name: Warszawa, x: 645, y: 259}
    minsk: {name: Minsk, x: 785, y: 205}
    moskwa: {name: Moskwa, x: 1000, y: 144}
    kyjiv: {name: Kyjiv, x: 848, y: 317}
    kharkiv: {name: Kharkiv, x: 970, y: 332}
    odessa: {name: Odessa, x: 852, y: 447}
    bucuresti: {name: București, x: 754, y: 514}
  south-east:
    beograd: {name: Beograd, x: 633, y: 502}
    sofia: {name: Sofia, x: 694, y: 570}
    tirana: {name: Tirana, x: 619, y: 615}
    athina: {name: Athina, x: 703, y: 724}
    istanbul: {name: Istanbul, x: 815, y: 626}
    izmir: {name: Izmir, x: 776, y: 710}
    ankara: {name: Ankara, x: 898, y: 661}
links:
  - [ankara, istanbul, 9]
  - [ankara, izmir, 10]
  - [athina, sofia, 17]
  - [athina, tirana, 16]
  - [barcelona, bordeaux, 15]
  - [barcelona, madrid, 14]
  - [barcelona, marseille, 11]
  - [beograd, bucuresti, 12]
  - [beograd, budapest, 10]
  - [beograd, napoli, 18]
  - [beograd, sofia, 11]
  - [beograd, tirana, 15]
  - [beograd, zagreb, 9]
  - [berlin, bremen, 6]
  - [berlin, koebenhavn, 15]
  - [berlin, praha, 7]
  - [berlin, rhein-main, 10]
  - [berlin, warszawa, 11]
  - [birmingham, dublin, 15]
  - [birmingham, glasgow, 13]
  - [birmingham, london, 4]
  - [bordeaux, lyon, 12]
  - [bordeaux, madrid, 16]
  - [bordeaux, marseille, 12]
  - [bordeaux, paris, 12]
  - [bremen, koebenhavn, 12]
  - [bremen, randstad, 8]
  - [bremen, rhein-main, 9]
  - [bremen, vlaanderen, 10]
  - [bucuresti, budapest, 16]
  - [bucuresti, istanbul, 13]
  - [bucuresti, odessa, 10]
  - [bucuresti, sofia, 9]
  - [budapest, katowice, 11]
  - [budapest, kyjiv, 21]
  - [budapest, odessa, 25]
  - [budapest, wien, 5]
  - [budapest, zagreb, 7]
  - [dublin, glasgow, 17]
  - [helsinki, sankt-peterburg, 11]
  - [helsinki, stockholm, 21]
  - [istanbul, izmir, 8]
  - [istanbul, sofia, 13]
  - [katowice, kyjiv, 18]
  - [katowice, praha, 8]
  - [katowice, warszawa, 5]
  - [katowice, wien, 8]
  - [kharkiv, kyjiv, 9]
  - [kharkiv, minsk, 16]
  - [kharkiv, moskwa, 15]
  - [kharkiv, odessa, 13]
  - [koebenhavn, oslo, 17]
  - [koebenhavn, stockholm, 18]
  - [koebenhavn, warszawa, 25]
  - [kyjiv, minsk, 10]
  - [kyjiv, odessa, 9]
  - [kyjiv, warszawa, 14]
  - [lisboa, madrid, 13]
  - [london, paris, 16]
  - [london, randstad, 18]
  - [london, vlaanderen, 15]
  - [lyon, marseille, 8]
  - [lyon, milano, 11]
  - [lyon, paris, 11]
  - [lyon, zuerich, 14]
  - [marseille, milano, 13]
  - [milano, muenchen, 16]
  - [milano, roma, 19]
  - [milano, zagreb, 17]
  - [milano, zuerich, 11]
  - [minsk, moskwa, 14]
  - [minsk, riga, 8]
  - [minsk, warszawa, 10]
  - [moskwa, riga, 18]
  - [moskwa, sankt-peterburg, 14]
  - [muenchen, praha, 8]
  - [muenchen, rhein-main, 6]
  - [muenchen, stuttgart, 4]
  - [muenchen, wien, 9]
  - [muenchen, zagreb, 14]
  - [muenchen, zuerich, 8]
  - [napoli, roma, 7]
  - [napoli, tirana, 25]
  - [oslo, stockholm, 13]
  - [paris, rhein-ruhr, 10]
  - [paris, stuttgart, 14]
  - [paris, vlaanderen, 7]
  - [paris, zuerich, 14]
  - [praha, rhein-main, 10]
  - [praha, warszawa, 11]
  - [praha, wien, 7]
  - [randstad, vlaanderen, 4]
  - [rhein-main, rhein-ruhr, 3]
  - [rhein-main, stuttgart, 3]
  - [rhein-main, vlaanderen, 6]
  - [rhein-ruhr, stuttgart, 5]
  - [rhein-ruhr, vlaanderen, 4]
  - [riga, sankt-peterburg, 13]
  - [riga, tallinn, 7]
  - [riga, warszawa, 12]
  - [sankt-peterburg, tallinn, 9]
  - [sofia, tirana, 13]
  - [stuttgart, zuerich, 5]
  - [wien, zagreb, 8]
