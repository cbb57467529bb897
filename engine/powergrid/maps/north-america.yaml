# x runs east and y south. They follow the real places, and are for drawing only.
format: 1
name: North America
rules: north-america
regions:
  north-west:
    vancouver: {name: Vancouver, x: 0, y: 102}
    seattle: {name: Seattle, x: 15, y: 142}
    calgary: {name: Calgary, x: 174, y: 60}
    edmonton: {name: Edmonton, x: 185, y: 0}
    regina: {name: Regina, x: 355, y: 74}
    winnipeg: {name: Winnipeg, x: 499, y: 87}
    minneapolis: {name: Minneapolis, x: 573, y: 205}
  west:
    portland: {name: Portland, x: 8, y: 192}
    san-francisco: {name: San Francisco, x: 13, y: 377}
    los-angeles: {name: Los Angeles, x: 94, y: 466}
    san-diego: {name: San Diego, x: 114, y: 497}
    las-vegas: {name: Las Vegas, x: 153, y: 415}
    salt-lake-city: {name: Salt Lake City, x: 216, y: 305}
    denver: {name: Denver, x: 348, y: 330}
  south-west:
    albuquerque: {name: Albuquerque, x: 316, y: 441}
    juarez: {name: Juárez, x: 321, y: 522}
    chihuahua: {name: Chihuahua, x: 328, y: 595}
    monterrey: {name: Monterrey, x: 438, y: 665}
    guadalajara: {name: Guadalajara, x: 380, y: 785}
    mexico-city-north: {name: Mexico City North, x: 461, y: 812}
    mexico-city-south: {name: Mexico City South, x: 460, y: 818}
  south:
    san-antonio: {name: San Antonio, x: 473, y: 576}
    dallas-fort-worth: {name: Dallas-Fort Worth, x: 501, y: 496}
    houston: {name: Houston, x: 533, y: 568}
    new-orleans: {name: New Orleans, x: 635, y: 563}
    atlanta: {name: Atlanta, x: 744, y: 473}
    jacksonville: {name: Jacksonville, x: 796, y: 554}
    miami: {name: Miami, x: 825, y: 663}
  central:
    milwaukee: {name: Milwaukee, x: 676, y: 251}
    chicago: {name: Chicago, x: 682, y: 279}
    indianapolis: {name: Indianapolis, x: 710, y: 329}
    st-louis: {name: St. Louis, x: 632, y: 356}
    kansas-city: {name: Kansas City, x: 548, y: 345}
    oklahoma-city: {name: Oklahoma City, x: 492, y: 432}
    memphis: {name: Memphis, x: 635, y: 439}
  east:
    toronto: {name: Toronto, x: 840, y: 236}
    detroit: {name: Detroit, x: 770, y: 268}
    columbus: {name: Columbus, x: 771, y: 324}
    pittsburgh: {name: Pittsburgh, x: 828, y: 313}
    washington: {name: Washington, x: 885, y: 349}
    nashville: {name: Nashville, x: 698, y: 415}
    charlotte: {name: Charlotte, x: 812, y: 437}
  north-east:
    quebec: {name: Québec, x: 997, y: 161}
    montreal: {name: Montréal, x: 952, y: 192}
    ottawa: {name: Ottawa, x: 911, y: 194}
    boston: {name: Boston, x: 1000, y: 267}
    new-york-north: {name: New York North, x: 946, y: 303}
    new-york-south: {name: New York South, x: 944, y: 308}
    philadelphia: {name: Philadelphia, x: 921, y: 325}
links:
  - [albuquerque, denver, 12]
  - [albuquerque, juarez, 9]
  - [albuquerque, las-vegas, 18]
  - [albuquerque, los-angeles, 25]
  - [albuquerque, oklahoma-city, 18]
  - [atlanta, charlotte, 8]
  - [atlanta, jacksonville, 10]
  - [atlanta, memphis, 12]
  - [atlanta, nashville, 8]
  - [atlanta, new-orleans, 16]
  - [boston, montreal, 9]
  - [boston, new-york-south, 7]
  - [calgary, edmonton, 5]
  - [calgary, regina, 14]
  - [calgary, vancouver, 16]
  - [charlotte, jacksonville, 12]
  - [charlotte, nashville, 12]
  - [charlotte, washington, 12]
  - [chicago, columbus, 10]
  - [chicago, detroit, 10]
  - [chicago, indianapolis, 6]
  - [chicago, kansas-city, 16]
  - [chicago, milwaukee, 3]
  - [chicago, st-louis, 9]
  - [chihuahua, guadalajara, 23]
  - [chihuahua, juarez, 8]
  - [chihuahua, monterrey, 14]
  - [chihuahua, san-antonio, 16]
  - [columbus, detroit, 7]
  - [columbus, indianapolis, 7]
  - [columbus, nashville, 15]
  - [columbus, pittsburgh, 6]
  - [columbus, washington, 12]
  - [dallas-fort-worth, houston, 8]
  - [dallas-fort-worth, juarez, 19]
  - [dallas-fort-worth, memphis, 15]
  - [dallas-fort-worth, new-orleans, 16]
  - [dallas-fort-worth, oklahoma-city, 7]
  - [dallas-fort-worth, san-antonio, 9]
  - [denver, kansas-city, 19]
  - [denver, las-vegas, 25]
  - [denver, minneapolis, 23]
  - [denver, oklahoma-city, 17]
  - [denver, regina, 24]
  - [denver, salt-lake-city, 14]
  - [denver, winnipeg, 26]
  - [detroit, toronto, 8]
  - [edmonton, regina, 15]
  - [guadalajara, mexico-city-south, 10]
  - [guadalajara, monterrey, 16]
  - [houston, new-orleans, 12]
  - [houston, san-antonio, 6]
  - [indianapolis, nashville, 9]
  - [indianapolis, st-louis, 8]
  - [jacksonville, miami, 12]
  - [jacksonville, new-orleans, 20]
  - [juarez, san-antonio, 18]
  - [juarez, san-diego, 22]
  - [kansas-city, memphis, 14]
  - [kansas-city, minneapolis, 14]
  - [kansas-city, oklahoma-city, 10]
  - [kansas-city, st-louis, 8]
  - [las-vegas, los-angeles, 8]
  - [las-vegas, salt-lake-city, 14]
  - [las-vegas, san-francisco, 16]
  - [los-angeles, san-diego, 3]
  - [los-angeles, san-francisco, 12]
  - [memphis, nashville, 7]
  - [memphis, new-orleans, 14]
  - [memphis, oklahoma-city, 15]
  - [memphis, st-louis, 9]
  - [mexico-city-north, mexico-city-south, 0]
  - [mexico-city-south, monterrey, 17]
  - [milwaukee, minneapolis, 10]
  - [minneapolis, winnipeg, 13]
  - [monterrey, san-antonio, 10]
  - [montreal, new-york-south, 12]
  - [montreal, ottawa, 3]
  - [montreal, quebec, 5]
  - [nashville, st-louis, 9]
  - [nashville, washington, 22]
  - [new-york-north, new-york-south, 0]
  - [new-york-south, ottawa, 13]
  - [new-york-south, philadelphia, 3]
  - [new-york-south, pittsburgh, 11]
  - [new-york-south, toronto, 14]
  - [ottawa, toronto, 8]
  - [philadelphia, pittsburgh, 9]
  - [philadelphia, washington, 5]
  - [pittsburgh, toronto, 11]
  - [pittsburgh, washington, 7]
  - [portland, salt-lake-city, 22]
  - [portland, san-francisco, 20]
  - [portland, seattle, 5]
  - [regina, salt-lake-city, 29]
  - [regina, vancouver, 28]
  - [regina, winnipeg, 11]
  - [salt-lake-city, san-francisco, 22]
  - [seattle, vancouver, 4]
