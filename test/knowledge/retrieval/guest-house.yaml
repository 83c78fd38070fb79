# Model-labelled questions on guest-house.md. Each lists the headings that answer it.
answered:
  What time is check-in?: [Arrival and departure]
  How late can we stay on our last day?: [Arrival and departure]
  When do I have to leave the room?: [Arrival and departure]
  Can I get my money back if my plans change?: [Cancellation]
  What is your cancellation policy?: [Cancellation]
  Hello, we booked for May but my husband is ill, is it still possible to cancel?: [Cancellation]
  Can I bring my dog?: [Pets]
  Is my cat allowed?: [Pets]
  Do you take pets?: [Pets]
  When is breakfast?: [Breakfast]
  I'm coeliac, is there anything I can eat in the morning?: [Breakfast]
  Do you have vegan options?: [Breakfast]
  Where can I park?: [Parking]
  Can I charge my Tesla?: [Parking]
  What's the wifi password?: [Internet]
  How do I get online?: [Internet]
  Can I pay by credit card?: [Payment]
  Do you accept Amex?: [Payment]
  What payment methods do you offer?: [Payment]
  Do you have a bed for a baby?: [Children]
  Do kids have to pay?: [Children]
  Is it suitable for a wheelchair?: [Accessibility]
  Is there a lift?: [Accessibility]
  How do I get there from the airport?: [Getting here]
  Is there public transport from the train?: [Getting here]
  Can I smoke?: [Smoking]
  Where can I have a cigarette?: [Smoking]
  I forgot my jacket in the room: [Lost property]
  parking: [Parking]
  is brekfast included: [Breakfast]
unanswered:
  - Do you have a swimming pool?
  - Is there a gym?
  - Can I rent a bicycle?
  - Do the rooms have air conditioning?
  - Can we hold a wedding at the house?
  - Do you sell gift vouchers?
  - Is there a laundry service?
  - Are you hiring?
  - What is your phone number?
  - Which museums are worth a visit?
  - What time is it?
  - Tell me a joke
  - Who won the world cup?
  - How do I cook rice?
  - What is the weather like today?
  - hello
  - Hi there!
  - thanks a lot
  - ok
  - good morning
  - good night
  - yes
  - bye
  - How are you?
